package io.lanner.cli.send;

import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines ahead on a thread of its own. A batch is whatever has gathered since the last one, so it grows with the
 * speed of the input, and no line of a slow pipe waits for another.
 */
final class LineFeed implements AutoCloseable {
    private static final int BATCH_BYTES = 2 << 20;

    /** About what a line costs beyond its bytes, so that short ones fill a batch too. */
    private static final int LINE_OVERHEAD_BYTES = 128;

    private List<Line> gathered = new ArrayList<>();
    private long gatheredBytes;
    private boolean ended;
    private @Nullable Throwable failure;

    private LineFeed() {}

    static LineFeed start(InputStream in) {
        LineFeed feed = new LineFeed();
        Thread reader = new Thread(() -> feed.readAll(new LineSplitter(in)), "lanner-input");
        reader.setDaemon(true); // A read of standard input cannot be interrupted.
        reader.start();
        return feed;
    }

    /** Whether {@link #next} has lines to return at once. */
    synchronized boolean hasLines() {
        return !gathered.isEmpty();
    }

    /** Waits for a line. Empty at the end of the input. A failure to read comes after all the lines before it. */
    synchronized List<Line> next() throws IOException {
        while (gathered.isEmpty() && !ended) {
            awaitChange();
        }
        if (gathered.isEmpty() && failure != null) {
            throw new IOException(
                    failure instanceof MessageQueueException
                            ? failure.getMessage()
                            : "cannot read the input: " + failure,
                    failure);
        }
        List<Line> batch = gathered;
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        notifyAll();
        return batch;
    }

    private void readAll(LineSplitter splitter) {
        try {
            List<Line> lines;
            do {
                lines = splitter.next();
            } while (!lines.isEmpty() && gather(lines));
            end(null);
        } catch (IOException | RuntimeException | Error e) {
            end(e);
        }
    }

    /** Returns when there is room for more; false if no more are wanted. */
    private synchronized boolean gather(List<Line> lines) throws IOException {
        gathered.addAll(lines);
        for (Line line : lines) {
            gatheredBytes += line.size() + LINE_OVERHEAD_BYTES;
        }
        notifyAll();
        while (gatheredBytes >= BATCH_BYTES && !ended) {
            awaitChange();
        }
        return !ended;
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void awaitChange() throws IOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private synchronized void end(@Nullable Throwable cause) {
        ended = true;
        failure = cause;
        notifyAll();
    }

    @Override
    public void close() {
        end(null);
    }
}
