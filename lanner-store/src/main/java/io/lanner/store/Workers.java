package io.lanner.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Where the store's work runs. Each executor runs one task at a time, in order. Disk work has four, so that a sync, a
 * cold read, a large body and a checkpoint never queue behind one another.
 *
 * @param engine owns all of the store's state; a task that throws there stops the queue manager
 */
public record Workers(Executor engine, Executor log, Executor reads, Executor bodies, Executor upkeep) {
    interface Job<T> {
        T run() throws IOException;
    }

    /** Disk work without a result. */
    public interface Action {
        void run() throws IOException;
    }

    /** Does all work at once on the caller's thread, for a tool that has nothing else to do meanwhile. */
    public static Workers direct() {
        Executor here = Runnable::run;
        return new Workers(here, here, here, here, here);
    }

    public Workers withEngine(Executor engine) {
        return new Workers(engine, log, reads, bodies, upkeep);
    }

    /** Runs a job on a worker and hands its result to the engine. A failure is thrown there instead. */
    <T> void fetch(Executor worker, Job<T> job, Consumer<T> then) {
        worker.execute(() -> engine.execute(outcome(job, then)));
    }

    void run(Executor worker, Action action, Runnable then) {
        fetch(worker, asJob(action), done -> then.run());
    }

    static Job<Action> asJob(Action action) {
        return () -> {
            action.run();
            return action;
        };
    }

    private static <T> Runnable outcome(Job<T> job, Consumer<T> then) {
        try {
            T result = job.run();
            return () -> then.accept(result);
        } catch (IOException e) {
            return () -> {
                throw new UncheckedIOException(e);
            };
        } catch (RuntimeException | Error e) {
            return () -> {
                throw e;
            };
        }
    }
}
