package io.lanner.examples;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;

/** Lets a story wait for its listeners. A real service has no use for this: it calls {@code Listener.await}. */
public final class Waiting {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final long POLL_MS = 20;

    private Waiting() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        long startNs = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - startNs > PATIENCE.toNanos()) {
                throw new TimeoutException("gave up waiting until " + what);
            }
            Thread.sleep(POLL_MS);
        }
    }
}
