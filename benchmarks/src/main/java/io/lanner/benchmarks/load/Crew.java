package io.lanner.benchmarks.load;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A workload's threads. Whoever waits on the crew hears at once of the first that fails. */
final class Crew {
    interface Task {
        void run() throws Exception;
    }

    private int running;
    private int ready;
    private @Nullable Throwable failure;

    synchronized void start(String name, Task task) {
        running++;
        Thread thread = new Thread(() -> run(task), name);
        thread.setDaemon(true);
        thread.start();
    }

    private void run(Task task) {
        try {
            task.run();
            onEnd(null);
        } catch (Exception | Error e) {
            onEnd(e);
        }
    }

    private synchronized void onEnd(@Nullable Throwable cause) {
        running--;
        if (failure == null) {
            failure = cause;
        }
        notifyAll();
    }

    /** A task calls this when it has connected and made its queues. */
    synchronized void onReady() {
        ready++;
        notifyAll();
    }

    synchronized void awaitReady() throws InterruptedException {
        await(() -> ready >= running);
    }

    synchronized void awaitEnd() throws InterruptedException {
        await(() -> running == 0);
    }

    /** Sleeps, unless a task fails. */
    synchronized void watch(long millis) throws InterruptedException {
        long endNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        for (long leftNs; failure == null && (leftNs = endNs - System.nanoTime()) > 0; ) {
            TimeUnit.NANOSECONDS.timedWait(this, leftNs);
        }
        checkHealth();
    }

    private synchronized void await(BooleanSupplier condition) throws InterruptedException {
        while (failure == null && !condition.getAsBoolean()) {
            wait();
        }
        checkHealth();
    }

    private void checkHealth() {
        if (failure != null) {
            throw new IllegalStateException(failure.toString(), failure);
        }
    }
}
