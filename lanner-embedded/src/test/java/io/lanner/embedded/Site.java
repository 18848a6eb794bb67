package io.lanner.embedded;

import java.nio.file.Path;

/** Another way to run the queue manager of a {@link Contract}, which a module further up provides as a service. */
public interface Site {
    /** A second start goes on with the same data. */
    Host start(Path data, EmbeddedOptions options);

    /** Fails if the test has brought the engine down. */
    void stop();
}
