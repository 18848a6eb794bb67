package io.lanner;

import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import java.io.IOException;
import java.util.ArrayDeque;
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

    private record Batch(CompletableFuture<Void> commit, long messages) {}

    private final MessageQueue queue;
    private final String key;
    private final boolean asNew;
    private final Memo<String, String> subqueues = new Memo<>(this::pathOf);
    private final ArrayDeque<Batch> underWay = new ArrayDeque<>();
    private OpenTransaction transaction;
    private ProducerPosition stored;
    private ProducerPosition reached;
    private long gathered;
    private long imported;

    /** The two positions differ only if the file is imported again. */
    ImportRun(MessageQueue queue, String key, ProducerPosition stored, ProducerPosition start, boolean asNew) {
        this.queue = queue;
        this.key = key;
        this.asNew = asNew;
        this.stored = stored;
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
            throw stopped(firstFailure(e));
        }
        if (broken != null) {
            throw stopped(broken);
        }
        return imported;
    }

    private void add(Line line, long size) {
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
        } finally {
            line.body.release();
        }
        reached = after(reached, line);
        gathered++;
        if (transaction.gatheredBytes() >= BATCH_BYTES || size > Limits.INLINE_BODY_BYTES) {
            commit();
            awaitUntil(BATCHES_UNDER_WAY);
        }
    }

    /** What has no subqueues of its own takes all messages itself. */
    private String pathOf(String subqueue) {
        boolean whole = Address.parse(queue.path()) instanceof Address.Named named
                && named.subqueue() == null
                && !named.journal();
        return whole && !subqueue.isEmpty() ? queue.subqueue(subqueue).path() : queue.path();
    }

    private void commit() {
        if (gathered > 0) {
            transaction.advance(queue, key, stored, reached);
            underWay.add(new Batch(transaction.commitAsync(), gathered));
            transaction = new OpenTransaction(queue.manager, false);
            stored = reached;
            gathered = 0;
        }
    }

    private void awaitUntil(int left) {
        while (underWay.size() > left) {
            try {
                underWay.element().commit().join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof MessageQueueException cause ? cause : e;
            }
            imported += underWay.remove().messages();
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

    private MessageQueueException stopped(MessageQueueException cause) {
        return new MessageQueueException(
                cause.code(),
                cause.outcome(),
                cause.getMessage() + ". " + imported
                        + " messages were imported; mend that and run it again to add the rest",
                cause);
    }

    @Override
    public void close() {
        transaction.close();
    }
}
