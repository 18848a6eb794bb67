package io.lanner.cli.service;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.gateway.json.Values;
import io.lanner.server.SettingException;
import io.lanner.server.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The options that describe a service, and their defaults. */
final class ServiceOptions {
    /** For closing the store, once the actions have ended. */
    private static final int CLOSING_SECONDS = 30;

    private static final String ACCOUNT = "[A-Za-z_][\\w.@-]*";

    final InstanceOption instance;
    final Argument<String> data;
    private final Argument<String> account;
    private final Argument<String> java;
    private final Argument<String> javaOptions;

    ServiceOptions(Syntax syntax) {
        instance = new InstanceOption(syntax);
        data = syntax.option(
                "--data",
                "DIR",
                Values::notEmpty,
                "The queue manager's directory. Default: LANNER_DATA, or else the system's place, such as /var/lib/lanner.");
        account = syntax.option(
                "--account",
                "USER",
                ServiceOptions::checkAccount,
                "Who it runs as. Default: the directory's owner, or if that is root, an account that is made for it.");
        java = syntax.option("--java", "FILE", Values::notEmpty, "The java that it runs. Default: this one.");
        javaOptions = syntax.repeatable(
                "--java-option", "OPTION", Values::notEmpty, "An option for the JVM, such as -Xmx1g. Repeatable.");
    }

    Service service(Computer computer, Platform platform, Shell shell) throws IOException {
        ServiceManager manager = computer.manager(platform, shell);
        boolean here = platform == computer.platform();
        String name = instance.serviceName();
        String directory = data.value()
                .or(() -> shell.variable("LANNER_DATA").filter(text -> here))
                .map(text -> absolute(text, platform, here))
                .orElseGet(() -> manager.standardData(name));
        String program = java.isGiven()
                ? absolute(java.get(), platform, here)
                : here ? thisJava(shell).toString() : manager.standardJava();
        Optional<String> owner = here && platform != Platform.WINDOWS ? owner(Path.of(directory)) : Optional.empty();
        Service service = new Service(
                name,
                directory,
                account.value().or(() -> owner).orElseGet(() -> manager.ownAccount(name)),
                program,
                javaOptions.values(),
                stopTimeoutSeconds(Path.of(directory)) + CLOSING_SECONDS);
        for (String word : service.command("")) {
            if (!Table.printable(word).equals(word)) {
                throw Failure.usage(
                        "'" + word + "' has a control character, which a service cannot be given; rename it");
            }
        }
        return service;
    }

    private static String absolute(String text, Platform platform, boolean here) {
        if (here) {
            return Path.of(text).toAbsolutePath().normalize().toString();
        }
        if (!text.matches(platform == Platform.WINDOWS ? "(?s)[A-Za-z]:[\\\\/].*" : "(?s)/.*")) {
            throw Failure.usage("'" + text + "' is not a whole path on that platform; write it from the root");
        }
        // Windows PowerShell would let a backslash at the end swallow a closing quote.
        return platform == Platform.WINDOWS ? text.replaceFirst("(?<=[^:\\\\])\\\\+$", "") : text;
    }

    /** A link such as /usr/bin/java outlasts an update that renames the JDK's directory. */
    private static Path thisJava(Shell shell) throws IOException {
        String file = Platform.current() == Platform.WINDOWS ? "java.exe" : "java";
        Path real = Path.of(System.getProperty("java.home"), "bin", file);
        Path named = shell.variable("JAVA_HOME")
                .map(home -> Path.of(home, "bin", file).toAbsolutePath())
                .or(() -> new Programs(shell).find(file))
                .orElse(real);
        return Files.exists(named) && Files.isSameFile(named, real) ? named : real;
    }

    private static Optional<String> owner(Path directory) throws IOException {
        return Files.isDirectory(directory)
                ? Optional.of(Files.getOwner(directory).getName())
                        .filter(name -> name.matches(ACCOUNT) && !name.equals("root"))
                : Optional.empty();
    }

    /** A mistake in the settings shows here too, before it can keep a service from starting. */
    private static long stopTimeoutSeconds(Path directory) {
        try {
            return Settings.resolve(directory, Map.of(), Map.of(), Optional.empty())
                    .stopTimeout()
                    .toSeconds();
        } catch (SettingException e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        }
    }

    private static String checkAccount(String text) {
        if (!text.matches(ACCOUNT)) {
            throw new IllegalArgumentException("'" + text + "' is not an account's name; write it like lanner");
        }
        return text;
    }
}
