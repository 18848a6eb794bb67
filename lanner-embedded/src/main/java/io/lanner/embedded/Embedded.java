package io.lanner.embedded;

import io.lanner.QueueManager;
import java.nio.file.Path;

/** A whole queue manager in this JVM. The command line and other programs can reach it as they would a server. */
public final class Embedded {
    private Embedded() {}

    /** Opens the data directory, making it if need be. Closing the result stops the queue manager. */
    public static QueueManager open(Path directory) {
        return open(directory, EmbeddedOptions.defaults());
    }

    public static QueueManager open(Path directory, EmbeddedOptions options) {
        Host host = Host.start(directory, options);
        try {
            return host.connect(host::close);
        } catch (RuntimeException e) {
            host.close();
            throw e;
        }
    }

    /** Whether a queue manager has been set up there. */
    public static boolean isDataDirectory(Path directory) {
        return DataDirectory.exists(directory);
    }
}
