package io.lanner.cli;

import io.lanner.cli.shell.Shell;
import java.util.List;

/** The entry point of the {@code lanner} command. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        configureLibraries();
        System.exit(Lanner.run(List.of(arguments), Shell.ofProcess()).status());
    }

    static void configureLibraries() {
        // Options are parsed from text here, and loading picocli's converters would only slow the start.
        System.setProperty("picocli.converters.excludes", ".*");
        System.setProperty("picocli.disable.closures", "true");
        System.getProperties()
                .putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tFT%1$tT%1$tz %4$s %5$s%6$s%n");
    }
}
