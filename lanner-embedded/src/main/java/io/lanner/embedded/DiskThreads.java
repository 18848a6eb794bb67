package io.lanner.embedded;

import io.lanner.client.Threads;
import io.lanner.store.Workers;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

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
        List.of(log, reads, bodies, upkeep).forEach(Threads::drain);
    }

    private static ExecutorService thread(String job) {
        return Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task, "lanner-" + job);
            thread.setDaemon(true);
            return thread;
        });
    }
}
