package io.lanner.cli.shell;

import java.util.concurrent.locks.LockSupport;

/** Runs an action if the process is told to stop while this is open. */
public final class ShutdownHook implements AutoCloseable {
    private final Thread thread;

    public ShutdownHook(Runnable action) {
        thread = new Thread(action, "lanner-shutdown");
        Runtime.getRuntime().addShutdownHook(thread);
    }

    /** Never returns once the action has begun: the process is ending, and errors that follow from it mean nothing. */
    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException shuttingDown) {
            while (true) {
                LockSupport.park();
            }
        }
    }
}
