package io.lanner.cli.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * While open, a signal asks this process to stop instead of stopping it. A shutdown hook would not do: it hears of no
 * second signal, the log is closed under it, and a start that is under way breaks where a library adds a hook.
 */
public final class StopRequests implements AutoCloseable {
    private final CompletableFuture<String> first = new CompletableFuture<>();
    private final CompletableFuture<String> second = new CompletableFuture<>();
    private final List<Runnable> undoings = new ArrayList<>();
    private volatile boolean signalled;

    public StopRequests() {
        for (String name : List.of("TERM", "INT", "HUP")) {
            undoings.add(Signals.handle(name, signal -> onSignal(signal.toString())));
        }
    }

    private void onSignal(String cause) {
        signalled = true;
        if (!first.complete(cause)) {
            second.complete(cause);
        }
    }

    /** Takes the end of that stream for a request too. Windows has no signal that one process can send another. */
    public void includeEndOf(InputStream input) {
        Thread reader = new Thread(
                () -> {
                    try {
                        input.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException broken) {
                        // That is an end as well.
                    }
                    first.complete("the end of standard input");
                },
                "lanner-input");
        reader.setDaemon(true);
        reader.start();
    }

    /** Completes with its cause, such as {@code SIGTERM}. */
    public CompletableFuture<String> first() {
        return first;
    }

    public CompletableFuture<String> second() {
        return second;
    }

    @Override
    public void close() {
        // Once the process is on its way out, a late signal must not turn its status into 143.
        if (!signalled) {
            undoings.forEach(Runnable::run);
        }
    }
}
