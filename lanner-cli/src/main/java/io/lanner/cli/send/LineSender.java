package io.lanner.cli.send;

import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.ProducerPosition;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Sends lines so that the queue always holds an unbroken run from the first. Each batch is a transaction, filled while
 * the one before it commits, and committed only once that one has succeeded.
 */
final class LineSender {
    record Tally(long sent, long skipped) {}

    private record Batch(List<Line> lines, ProducerPosition from, ProducerPosition to) {}

    private record Commit(Batch batch, CompletableFuture<Void> outcome) {}

    /** Refusals that a smaller transaction, or a second try, may escape. */
    private static final Set<ErrorCode> WORTH_NARROWING = Set.of(
            ErrorCode.QUEUE_QUOTA_EXCEEDED,
            ErrorCode.MACHINE_QUOTA_EXCEEDED,
            ErrorCode.DISK_FULL,
            ErrorCode.MESSAGE_TOO_LARGE,
            ErrorCode.INSUFFICIENT_RESOURCES,
            ErrorCode.TRANSACTION_ABORTED);

    /** Odd and well mixed, so that the checksum depends on the order of the lines. Positions on disk rely on it. */
    private static final long CHECKSUM_FACTOR = 0x9E3779B97F4A7C15L;

    private final QueueManager manager;
    private final MessageQueue queue;
    private final MessageBuilder builder;
    private final Optional<String> key;
    private final Progress progress;
    private ProducerPosition durable = ProducerPosition.START;
    private @Nullable Commit inFlight;

    LineSender(QueueManager manager, String path, MessageBuilder builder, Optional<String> key, Progress progress) {
        this.manager = manager;
        this.queue = manager.queue(path);
        this.builder = builder;
        this.key = key;
        this.progress = progress;
    }

    Tally send(LineFeed feed, boolean atomic) {
        queue.checkDestination(); // A mistyped queue fails now, however long the first line takes.
        ProducerPosition earlier = key.map(queue::position).orElse(ProducerPosition.START);
        durable = earlier;
        try {
            List<Line> first = skipTo(earlier, feed);
            if (atomic) {
                sendAtomically(first, feed);
            } else {
                sendInBatches(first, feed);
            }
            return new Tally(durable.count() - earlier.count(), earlier.count());
        } catch (MessageQueueException | IOException e) {
            boolean unknown =
                    e instanceof MessageQueueException lost && lost.outcome() == MessageQueueException.Outcome.UNKNOWN;
            throw new Failure(
                    "stopped with " + (unknown ? "at least " : "") + Progress.count(durable.count(), "line") + " sent: "
                            + e.getMessage(),
                    e);
        }
    }

    /** Passes over the lines that an earlier run sent, and returns the first batch after them. */
    private List<Line> skipTo(ProducerPosition earlier, LineFeed feed) throws IOException {
        ProducerPosition reached = ProducerPosition.START;
        List<Line> rest = List.of();
        while (reached.count() < earlier.count()) {
            List<Line> lines = feed.next();
            if (lines.isEmpty()) {
                break;
            }
            int known = (int) Math.min(lines.size(), earlier.count() - reached.count());
            reached = batch(lines.subList(0, known), reached).to();
            release(lines.subList(0, known));
            rest = lines.subList(known, lines.size());
        }
        if (!reached.equals(earlier)) {
            throw new Failure("this idempotency key has sent " + Progress.count(earlier.count(), "line")
                    + " that this input does not start with, so nothing was sent; use a new key for a new input");
        }
        return rest.isEmpty() ? feed.next() : rest;
    }

    private void sendAtomically(List<Line> first, LineFeed feed) throws IOException {
        try (Transaction transaction = manager.begin()) {
            ProducerPosition reached = durable;
            for (List<Line> lines = first; !lines.isEmpty(); lines = feed.next()) {
                reached = batch(lines, reached).to();
                add(lines, transaction);
                finish(lines);
            }
            advance(transaction, durable, reached);
            transaction.commit();
            durable = reached;
        }
    }

    private void sendInBatches(List<Line> first, LineFeed feed) throws IOException {
        ProducerPosition reached = durable;
        for (List<Line> lines = first; !lines.isEmpty(); lines = feed.next()) {
            Batch batch = batch(lines, reached);
            reached = batch.to();
            launch(batch);
            if (!feed.hasLines()) {
                settle(); // Before waiting for input, so that a refusal is reported at once.
            }
        }
    }

    private void launch(Batch batch) throws IOException {
        try (Transaction transaction = manager.beginBatch()) {
            CompletableFuture<Void> refusal = null;
            try {
                fill(transaction, batch);
            } catch (MessageQueueException e) {
                refusal = CompletableFuture.failedFuture(e);
                transaction.abort();
            } finally {
                settle();
            }
            inFlight = new Commit(batch, refusal == null ? transaction.commitAsync() : refusal);
        }
    }

    private void settle() throws IOException {
        Commit commit = inFlight;
        if (commit == null) {
            return;
        }
        inFlight = null;
        try {
            commit.outcome().join();
            durable = commit.batch().to();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof MessageQueueException refusal)) {
                throw e;
            }
            if (!isWorthNarrowing(refusal)) {
                throw refusal;
            }
            narrow(commit.batch().lines());
        }
        finish(commit.batch().lines());
    }

    /** Sends a refused batch in ever smaller steps, until all are in or a single line is refused. */
    private void narrow(List<Line> lines) throws IOException {
        int step = (lines.size() + 1) / 2;
        for (int sent = 0; sent < lines.size(); ) {
            Batch part = batch(lines.subList(sent, Math.min(sent + step, lines.size())), durable);
            try (Transaction transaction = manager.beginBatch()) {
                fill(transaction, part);
                transaction.commit();
                durable = part.to();
                sent += part.lines().size();
            } catch (MessageQueueException e) {
                if (part.lines().size() == 1 || !isWorthNarrowing(e)) {
                    throw e;
                }
                step = part.lines().size() / 2;
            }
        }
    }

    private static boolean isWorthNarrowing(MessageQueueException refusal) {
        return refusal.outcome() == MessageQueueException.Outcome.NOT_DONE && WORTH_NARROWING.contains(refusal.code());
    }

    private Batch batch(List<Line> lines, ProducerPosition from) {
        long checksum = from.checksum();
        if (key.isPresent()) {
            for (Line line : lines) {
                checksum = checksum * CHECKSUM_FACTOR + ((line.size() << Integer.SIZE) | line.checksum());
            }
        }
        return new Batch(lines, from, new ProducerPosition(from.count() + lines.size(), checksum));
    }

    private void fill(Transaction transaction, Batch batch) throws IOException {
        advance(transaction, batch.from(), batch.to());
        add(batch.lines(), transaction);
    }

    private void advance(Transaction transaction, ProducerPosition from, ProducerPosition to) {
        if (key.isPresent() && !from.equals(to)) {
            transaction.advance(queue, key.get(), from, to);
        }
    }

    private void add(List<Line> lines, Transaction transaction) throws IOException {
        for (Line line : lines) {
            queue.send(line.toMessage(builder), transaction);
        }
    }

    private void finish(List<Line> lines) throws IOException {
        long bytes = 0;
        for (Line line : lines) {
            bytes += line.size();
        }
        progress.add(lines.size(), bytes);
        release(lines);
    }

    private static void release(List<Line> lines) throws IOException {
        for (Line line : lines) {
            line.release();
        }
    }
}
