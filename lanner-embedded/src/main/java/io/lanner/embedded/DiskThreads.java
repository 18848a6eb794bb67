package io.lanner.embedded;

import io.lanner.store.Workers;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The store's four workers. Each thread starts with its first task. */
final class DiskThreads {
    private final ExecutorService log = thread("log");
    private final ExecutorService reads = thread("reads");
    private final ExecutorService bodies = thread("bodies");
    private final ExecutorService upkeep = thread("upkeep");

    Workers workers(Executor engine) {
        return new Workers(engine, log, reads, bodies, upkeep);
    }

    /** Waits for the tasks that they have, so that none touches the directory after its lock is gone. */
    void close() {
        boolean interrupted = false;
        for (ExecutorService worker : List.of(log, reads, bodies, upkeep)) {
            worker.shutdown();
            while (!worker.isTerminated()) {
                try {
                    worker.awaitTermination(1, TimeUnit.DAYS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static ExecutorService thread(String job) {
        return Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task, "lanner-" + job);
            thread.setDaemon(true);
            return thread;
        });
    }
}
