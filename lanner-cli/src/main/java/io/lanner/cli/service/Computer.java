package io.lanner.cli.service;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where a service is installed.
 *
 * @param root what the system's own directories, such as {@code /etc}, are under
 * @param jar the {@code lanner.jar} to install, with {@code lib} beside it
 */
public record Computer(Platform platform, Path root, Path jar) {
    static Computer current() {
        return new Computer(Platform.current(), Path.of("/"), Path.of(System.getProperty("java.class.path")));
    }

    ServiceManager manager(Platform wanted, Shell shell) {
        Programs programs = new Programs(shell);
        return switch (wanted) {
            case SYSTEMD -> new Systemd(this, programs);
            case LAUNCHD -> new Launchd(this, programs);
            case WINDOWS -> new WindowsServices(this, programs);
        };
    }

    Path locate(String systemPath) {
        return root.resolve(systemPath.substring(1));
    }

    /** The directory of {@code lanner.jar} and {@code lib}. */
    Path distribution() {
        Path directory = jar.toAbsolutePath().resolveSibling("");
        if (!jar.endsWith("lanner.jar") || !Files.isDirectory(directory.resolve("lib"))) {
            throw new Failure("this is not running from a lanner.jar with lib beside it, which is what a service gets;"
                    + " run it through the lanner script");
        }
        return directory;
    }
}
