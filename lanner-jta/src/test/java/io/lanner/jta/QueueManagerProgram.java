package io.lanner.jta;

import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import java.io.IOException;
import java.nio.file.Path;

/** A queue manager in a process of its own. */
final class QueueManagerProgram {
    private QueueManagerProgram() {}

    public static void main(String[] arguments) throws IOException {
        try (Host host =
                Host.start(Path.of(arguments[0]), EmbeddedOptions.defaults().withName("store-7"))) {
            System.out.println("ready " + host.name());
            Child.input().readLine();
        }
    }
}
