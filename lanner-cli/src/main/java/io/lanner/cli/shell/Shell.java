package io.lanner.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;

/**
 * A command's surroundings.
 *
 * @param terminals which of the standard streams are terminals, as the digits of their descriptors
 */
public record Shell(
        InputStream in, Output out, PrintStream err, Map<String, String> environment, String terminals, Prompt prompt) {

    /** Asks the user. Empty if there is nobody to ask. */
    @FunctionalInterface
    public interface Prompt {
        Optional<String> ask(String question, boolean secret);
    }

    /** This process's own. Java cannot tell which streams are terminals, so the launcher says. */
    public static Shell ofProcess() {
        return new Shell(
                new FileInputStream(FileDescriptor.in),
                new Output(new FileOutputStream(FileDescriptor.out)),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                System.getProperty("lanner.terminals", ""),
                Shell::askAtConsole);
    }

    /** Empty also where the variable is set to nothing. */
    public Optional<String> variable(String name) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    public boolean inIsTerminal() {
        return terminals.contains("0");
    }

    public boolean outIsTerminal() {
        return terminals.contains("1");
    }

    public boolean errIsTerminal() {
        return terminals.contains("2");
    }

    /** Writes one line to standard error. */
    public void complain(String message) {
        err.print("lanner: " + Table.printable(message) + "\n");
        err.flush();
    }

    @SuppressWarnings("SystemConsoleNull") // Null without a terminal, on every long-term release.
    private static Optional<String> askAtConsole(String question, boolean secret) {
        Console console = System.console();
        if (console == null) {
            return Optional.empty();
        }
        return secret
                ? Optional.ofNullable(console.readPassword("%s", question)).map(String::new)
                : Optional.ofNullable(console.readLine("%s", question));
    }
}
