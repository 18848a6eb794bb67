package io.lanner.cluster;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The end of a seat's work, asked for or not. The first reason stands, since the rest are its consequences. */
final class Halt {
    private final CompletableFuture<String> reason = new CompletableFuture<>();

    void stop() {
        reason.complete("");
    }

    void fail(String problem) {
        reason.complete(problem.replaceAll("\\s*\\R\\s*", " "));
    }

    void fail(String what, Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String message = cause.getMessage();
        fail(what + ": " + cause.getClass().getSimpleName() + (message == null ? "" : ": " + message));
    }

    boolean isSet() {
        return reason.isDone();
    }

    String problem() {
        return reason.getNow("");
    }

    /** Waits for the clerk, but no longer than the seat lasts: an engine that has stopped never answers. */
    <T> T await(CompletableFuture<T> result) {
        CompletableFuture.anyOf(result, reason).join();
        if (!result.isDone()) {
            throw new CancellationException("The seat has stopped");
        }
        return result.join();
    }

    /** Waits that long at most. */
    boolean comesWithin(long ms) {
        CompletableFuture<Boolean> elapsed =
                new CompletableFuture<Boolean>().completeOnTimeout(true, ms, TimeUnit.MILLISECONDS);
        CompletableFuture.anyOf(elapsed, reason).join();
        return isSet();
    }
}
