package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Commits an import's messages in batches, a few at a time. Each moves the file's position on, so none can follow one that failed. */
final class ImportRun implements AutoCloseable {
    /** Under what a commit can carry, so that nothing has to go ahead of it. */
    private static final int BATCH_BYTES = 400 << 10;

    private static final int BATCHES_UNDER_WAY = 8;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final Set<ErrorCode> NO_LINES_FAULT = Set.of(
            ErrorCode.POSITION_MISMATCH,
            ErrorCode.SERVICE_NOT_AVAILABLE,
            ErrorCode.QUEUE_NOT_FOUND,
            ErrorCode.ACCESS_DENIED);

    /** With the positions that it started from, so that it can be tried again. */
    private record Batch(
            CompletableFuture<Void> commit, List<Line> lines, ProducerPosition stored, ProducerPosition start) {}

    private final MessageQueue queue;
    private final String key;
    private final boolean asNew;
    private final boolean again;
    private final Memo<String, String> subqueues = new Memo<>(this::pathOf);
    private final ArrayDeque<Batch> underWay = new ArrayDeque<>();
    private OpenTransaction transaction;
    private ProducerPosition stored;
    private ProducerPosition start;
    private ProducerPosition reached;
    private List<Line> gathered = new ArrayList<>();
    private long imported;

    ImportRun(MessageQueue queue, String key, ProducerPosition stored, boolean again, boolean asNew) {
        this.queue = queue;
        this.key = key;
        this.asNew = asNew;
        this.again = again;
        this.stored = stored;
        this.start = again ? ProducerPosition.START : stored;
        this.reached = start;
        this.transaction = new OpenTransaction(queue.manager, false);
    }

    static ProducerPosition after(ProducerPosition position, Line line) {
        return new ProducerPosition(
                position.count() + 1, Long.rotateLeft(position.checksum() * MULTIPLIER, 1) + line.fingerprint());
    }

    /** Returns how many it has imported. */
    long importAll(@Nullable Line first, LineReader lines, LongConsumer progress) throws IOException {
        MessageQueueException broken = null;
        try {
            for (Line line = first; line != null; ) {
                long size = line.body.size();
                add(line, size);
                progress.accept(size);
                try {
                    line = lines.next();
                } catch (MessageQueueException e) {
                    broken = e;
                    line = null;
                }
            }
            commit();
            awaitUntil(0);
        } catch (MessageQueueException e) {
            throw stopped(traced(firstFailure(e)));
        }
        if (broken != null) {
            throw stopped(broken);
        }
        return imported;
    }

    private void add(Line line, long size) {
        boolean large = size > Limits.INLINE_BODY_BYTES;
        if (large) {
            commit();
        }
        gather(line);
        if (transaction.gatheredBytes() >= BATCH_BYTES || large) {
            commit();
            awaitUntil(BATCHES_UNDER_WAY);
        }
    }

    private void gather(Line line) {
        long nowMs = System.currentTimeMillis();
        try {
            if (asNew || line.id == null) {
                transaction.send(queue.path(), line.afresh(nowMs));
            } else {
                transaction.restore(
                        subqueues.of(line.subqueue),
                        line.asItWas(),
                        line.stamp(queue.manager.user(), nowMs),
                        line.history(nowMs));
            }
        } catch (MessageQueueException e) {
            throw at(line, e);
        } finally {
            line.body.release();
        }
        reached = after(reached, line);
        gathered.add(line);
    }

    /** What has no subqueues of its own takes all messages itself. */
    private String pathOf(String subqueue) {
        boolean whole = Address.parse(queue.path()) instanceof Address.Named named
                && named.subqueue() == null
                && !named.journal();
        return whole && !subqueue.isEmpty() ? queue.subqueue(subqueue).path() : queue.path();
    }

    private void commit() {
        if (!gathered.isEmpty()) {
            transaction.advance(queue, key, stored, reached);
            underWay.add(new Batch(transaction.commitAsync(), gathered, stored, start));
            transaction = new OpenTransaction(queue.manager, false);
            stored = reached;
            start = reached;
            gathered = new ArrayList<>();
        }
    }

    private void awaitUntil(int left) {
        while (underWay.size() > left) {
            try {
                underWay.element().commit().join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof MessageQueueException cause ? cause : e;
            }
            imported += underWay.remove().lines().size();
        }
    }

    /** Counts what is still under way, whose failure would be the cause of any later one. */
    private MessageQueueException firstFailure(MessageQueueException latest) {
        try {
            awaitUntil(0);
            return latest;
        } catch (MessageQueueException earlier) {
            return earlier;
        }
    }

    /** Commits a refused batch's lines one by one, to find the one at fault. */
    private MessageQueueException traced(MessageQueueException failure) {
        Batch refused = underWay.peek();
        if (refused == null
                || failure.outcome() != MessageQueueException.Outcome.NOT_DONE
                || NO_LINES_FAULT.contains(failure.code())) {
            return failure;
        } else if (refused.lines().size() == 1) {
            return at(refused.lines().get(0), failure);
        }
        // One of these could otherwise follow, once the last line has gone in.
        underWay.forEach(later -> later.commit().exceptionally(expected -> null).join());
        underWay.clear();
        transaction.close();
        transaction = new OpenTransaction(queue.manager, false);
        gathered = new ArrayList<>();
        stored = refused.stored();
        reached = refused.start();
        for (Line line : refused.lines()) {
            try {
                gather(line);
                commit();
                awaitUntil(0);
            } catch (MessageQueueException e) {
                return at(line, e);
            }
        }
        return failure;
    }

    private static MessageQueueException at(Line line, MessageQueueException e) {
        return new MessageQueueException(e.code(), e.outcome(), "line " + line.number + ": " + e.getMessage(), e);
    }

    private MessageQueueException stopped(MessageQueueException cause) {
        return new MessageQueueException(
                cause.code(),
                cause.outcome(),
                cause.getMessage() + ". " + imported + " messages were imported; mend that and run it again"
                        + (again && imported > 0 ? ", without --again," : "") + " to add the rest",
                cause);
    }

    @Override
    public void close() {
        transaction.close();
    }
}
