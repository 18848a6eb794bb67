package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** Runs a command line, and turns whatever goes wrong into one line and an exit status. */
public final class Lanner {
    private Lanner() {}

    public static Exit run(List<String> arguments, Shell shell) {
        try {
            Exit exit = dispatch(arguments, shell);
            shell.out().flush();
            return exit;
        } catch (Failure e) {
            shell.complain(String.valueOf(e.getMessage()));
            return e.exit();
        } catch (MessageQueueException e) {
            shell.complain(e.getMessage());
        } catch (IOException e) {
            shell.complain("cannot read or write: " + e);
        }
        return Exit.FAILED;
    }

    private static Exit dispatch(List<String> arguments, Shell shell) throws IOException {
        for (String argument : arguments) {
            // The JVM has put this character in place of bytes that it could not decode.
            if (argument.indexOf('\uFFFD') >= 0) {
                throw Failure.usage("an argument is not valid " + System.getProperty("native.encoding")
                        + " text; use a UTF-8 locale such as LC_ALL=C.UTF-8, or send a body with --file");
            }
        }
        if (arguments.equals(List.of("--version"))) {
            shell.out().line("lanner " + version());
            return Exit.DONE;
        }
        return Commands.all().run("lanner", arguments, shell);
    }

    static String version() throws IOException {
        try (InputStream text = Objects.requireNonNull(Lanner.class.getResourceAsStream("version.txt"))) {
            return new String(text.readAllBytes(), UTF_8).strip();
        }
    }
}
