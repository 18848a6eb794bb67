package io.lanner.cli.connect;

import io.lanner.cli.shell.Failure;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.server.SettingException;
import io.lanner.server.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Opens a data directory in this process. A class apart, so that a command that connects loads none of the engine. */
final class Offline {
    private Offline() {}

    /** The directory's own settings file applies, so that its quota holds whoever opens it. */
    static Connection open(Path directory, boolean create) {
        try {
            EmbeddedOptions options = Settings.resolve(directory, Map.of(), Map.of(), Optional.empty())
                    .embedded();
            return new Connection(
                    Embedded.open(
                            directory,
                            options.withoutListener().withForwarding(false).withCreate(create)),
                    directory.toString(),
                    false);
        } catch (SettingException e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        }
    }
}
