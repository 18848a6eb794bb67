package io.lanner.cluster;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Only these threads call Ratis's server. Its own threads inherit from them, and so none holds the JVM's exit up. */
final class Threads {
    private Threads() {}

    static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        // Ratis looks for the transport by name.
        thread.setContextClassLoader(Threads.class.getClassLoader());
        return thread;
    }

    /** One thread, which rejects a task when that many are waiting. */
    static ExecutorService serial(String name, int waiting) {
        return new ThreadPoolExecutor(
                1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(waiting), task -> daemon(name, task));
    }

    /** False if it was interrupted, which the thread then still is. */
    static boolean pause(long ms) {
        try {
            Thread.sleep(ms);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Gives the task under way a moment. It is not interrupted, which would close a file that it was writing. */
    static void finish(ExecutorService executor) {
        executor.shutdown();
        try {
            executor.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
