package io.lanner.client;

/** Waiting for threads during a close, which an interrupt must not cut short. */
public final class Threads {
    private Threads() {}

    /** Waits until the thread has ended, unless it is the caller's own. An interrupt is kept for later. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && !thread.equals(Thread.currentThread())) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
