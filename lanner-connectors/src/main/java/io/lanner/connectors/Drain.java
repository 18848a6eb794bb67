package io.lanner.connectors;

import io.lanner.BatchHandler;
import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.Transaction;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Listens to a connector's queue until the other side fails. That is no fault of the messages, so they keep their places and are never given up. */
public final class Drain {
    private static final Duration CHECK = Duration.ofMillis(100);

    private Drain() {}

    /** Throws what the handler has thrown. */
    public static void run(Shift shift, int batch, BatchHandler handler) throws Exception {
        CompletableFuture<Listener> started = new CompletableFuture<>();
        AtomicReference<Exception> failure = new AtomicReference<>();
        ListenerOptions options = ListenerOptions.defaults().withMaxAttempts(Integer.MAX_VALUE);
        try (Listener listener = shift.queue().listenInBatches(batch, options, (messages, transaction) -> {
            try {
                handler.handle(messages, transaction);
                shift.report("");
            } catch (Exception e) {
                failure.set(e);
                started.join().stop();
                if (transaction.status() == Transaction.Status.PENDING) {
                    transaction.abortUnseen();
                }
                throw e;
            } finally {
                messages.forEach(Message::releaseBody);
            }
        })) {
            started.complete(listener);
            while (shift.pause(CHECK) && listener.isRunning()) {
                // Its own thread does the work.
            }
            listener.close();
            if (listener.failure().isPresent()) {
                throw listener.failure().get();
            }
        }
        if (failure.get() != null) {
            throw failure.get();
        }
    }
}
