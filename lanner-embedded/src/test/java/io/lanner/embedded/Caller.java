package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.client.Session;
import io.lanner.core.MessageQueueException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** A call on a thread of its own. */
final class Caller<T> {
    private final CompletableFuture<T> outcome = new CompletableFuture<>();
    private final Thread thread;

    private Caller(Callable<T> call) {
        thread = new Thread(() -> {
            try {
                outcome.complete(call.call());
            } catch (Exception | Error e) {
                outcome.completeExceptionally(e);
            }
        });
        thread.setDaemon(true);
    }

    static <T> Caller<T> start(Callable<T> call) {
        Caller<T> caller = new Caller<>(call);
        caller.thread.start();
        return caller;
    }

    static Caller<Boolean> run(Runnable call) {
        return start(() -> {
            call.run();
            return true;
        });
    }

    /** Returns once it waits for a reply. Later requests of the same QueueManager are then behind its own. */
    Caller<T> waiting() {
        return inside(Session.class, "await");
    }

    Caller<T> inside(Class<?> type, String method) {
        eventually(() -> isDone()
                || Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(type.getName())
                                && frame.getMethodName().equals(method)));
        assertThat(outcome).isNotDone();
        return this;
    }

    /** Unlike {@link #inside}, it is not content with a thread that passes through. */
    Caller<T> parkedIn(Class<?> type, String method) {
        eventually(() -> inside(type, method).thread.getState() == Thread.State.WAITING);
        return this;
    }

    void interrupt() {
        thread.interrupt();
    }

    boolean isDone() {
        return outcome.isDone();
    }

    T result() {
        return resultOf(outcome);
    }

    /** Throws what the future failed with, unwrapped. */
    static <T> T resultOf(CompletableFuture<T> future) {
        try {
            return future.copy()
                    .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof MessageQueueException cause ? cause : e;
        }
    }
}
