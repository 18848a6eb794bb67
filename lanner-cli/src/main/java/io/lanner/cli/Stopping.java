package io.lanner.cli;

import io.lanner.cli.log.ServerLog;
import io.lanner.cli.shell.StopRequests;
import io.lanner.gateway.json.Values;
import io.lanner.server.Serving;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Ends a server's run. It waits for triggers' actions as long as it may, and closes the store cleanly either way. */
final class Stopping {
    /** For the rest to close once the programs are dead. A webhook may hold on for longer, and is left behind. */
    private static final long LAST_WAIT_MS = 2000;

    private final StopRequests requests;
    private final Duration timeout;
    private final ServerLog log;

    /** Those of a script that became this process. They are not ours to end. */
    private final List<ProcessHandle> inherited =
            ProcessHandle.current().children().toList();

    /** Make it before the server starts. */
    Stopping(StopRequests requests, Duration timeout, ServerLog log) {
        this.requests = requests;
        this.timeout = timeout;
        this.log = log;
    }

    /** Returns once the server has stopped on request, and throws the reason if it stopped by itself or failed to. */
    void await(Serving server) {
        awaitAny(requests.first(), server.stopped());
        if (requests.first().isDone()) {
            log.info("Stopping on " + requests.first().join());
        }
        CompletableFuture<?> closed =
                CompletableFuture.runAsync(server::close, task -> new Thread(task, "lanner-closing").start());
        CompletableFuture<String> impatience = requests.second()
                .thenApply(signal -> "a second signal")
                .completeOnTimeout(
                        "the stop-timeout of " + Values.format(timeout), timeout.toMillis(), TimeUnit.MILLISECONDS);
        awaitAny(closed, impatience);
        if (closed.isDone()) {
            rethrow(closed);
        } else {
            log.warning("Ending any actions that still run, after " + impatience.join() + "; their messages stay");
            // In this order, or the death of its program could make a message poison.
            server.closeStore();
            killPrograms();
            awaitAny(closed, new CompletableFuture<>().completeOnTimeout(true, LAST_WAIT_MS, TimeUnit.MILLISECONDS));
        }
        server.awaitStop();
    }

    private void killPrograms() {
        ProcessHandle.current()
                .children()
                .filter(child -> !inherited.contains(child))
                .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    private static void awaitAny(CompletableFuture<?>... events) {
        CompletableFuture.anyOf(events).handle((result, failure) -> true).join();
    }

    private static void rethrow(CompletableFuture<?> done) {
        try {
            done.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
