package io.lanner.cli.trial;

import io.lanner.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A queue manager of the demo, in a process of its own. */
final class Site {
    private final String name;
    private final Scratch scratch;
    private @Nullable Child server;

    Site(String name, Scratch scratch) {
        this.name = name;
        this.scratch = scratch;
    }

    Path data() {
        return scratch.directory().resolve(name);
    }

    /** Returns its process id. */
    long start() throws IOException {
        server = Child.start(scratch, Main.class, "serve", "--name", name, "--port", "0", "--data", data().toString());
        return server.pid();
    }

    /** Returns the process id that it had. */
    long kill() {
        Objects.requireNonNull(server).kill();
        return server.pid();
    }
}
