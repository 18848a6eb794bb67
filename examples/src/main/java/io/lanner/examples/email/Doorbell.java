package io.lanner.examples.email;

import io.lanner.MessageEnumerator;
import io.lanner.MessageQueue;
import io.lanner.core.MessageQueueException;
import java.time.Duration;

/** Tells of new mail from a thread of its own. It peeks, where a listener would take the mail out of the queue. */
final class Doorbell implements AutoCloseable {
    private static final Duration LONG_WAIT = Duration.ofHours(1);

    private final Thread thread;
    private volatile boolean closed;

    Doorbell(MessageQueue queue, Terminal terminal) {
        MessageEnumerator arrivals = queue.enumerator();
        while (arrivals.moveNext()) {
            arrivals.current().releaseBody(); // What is there already is no news.
        }
        thread = new Thread(() -> ring(arrivals, terminal), "email-doorbell");
        thread.setDaemon(true);
        thread.start();
    }

    private void ring(MessageEnumerator arrivals, Terminal terminal) {
        try {
            while (!closed) {
                if (arrivals.moveNext(LONG_WAIT)) {
                    terminal.notice("New: " + Mail.summary(arrivals.current()));
                }
            }
        } catch (MessageQueueException e) {
            if (!closed) {
                terminal.notice("New mail is no longer announced: " + e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
