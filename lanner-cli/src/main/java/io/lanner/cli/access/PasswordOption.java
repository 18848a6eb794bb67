package io.lanner.cli.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The ways of giving a new password. None is an argument, which other users could see. */
public final class PasswordOption {
    private static final int MOST_BYTES = 4096;

    private final Argument<Boolean> fromInput;
    private final Argument<Boolean> none;

    PasswordOption(Syntax syntax) {
        this(syntax, "Let only tokens and certificates sign it in.");
    }

    public PasswordOption(Syntax syntax, String withNone) {
        fromInput = syntax.flag("--password-stdin", "Read the password from standard input, and do not ask for it.");
        none = syntax.flag("--no-password", withNone);
        syntax.exclusive(fromInput, none);
    }

    boolean isGiven() {
        return fromInput.isGiven();
    }

    public boolean isStated() {
        return fromInput.isGiven() || none.isGiven();
    }

    /** Empty if none is wanted. */
    public Optional<String> read(Shell shell) throws IOException {
        if (none.isGiven()) {
            return Optional.empty();
        }
        if (fromInput.isGiven()) {
            byte[] input = new byte[MOST_BYTES]; // Without a buffer of ours, JDK 17 seeks, which a pipe refuses.
            return Optional.of(onlyLineOf(Arrays.copyOf(input, shell.in().readNBytes(input, 0, input.length))));
        }
        String password = ask(shell, "New password: ");
        if (!password.equals(ask(shell, "The same again: "))) {
            throw new Failure("the two passwords differ; nothing was changed");
        }
        return Optional.of(password);
    }

    private static String ask(Shell shell, String question) {
        return shell.prompt()
                .ask(question, true)
                .orElseThrow(() ->
                        Failure.usage("there is nobody to ask for a password; add --password-stdin or --no-password"));
    }

    private static String onlyLineOf(byte[] input) {
        String text = new String(input, UTF_8).replace("\uFEFF", "");
        List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
        if (text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0) {
            throw new Failure("standard input is not UTF-8 text; save the password as UTF-8");
        }
        if (lines.size() != 1) {
            throw new Failure("standard input has " + lines.size() + " lines; give the password alone, on one");
        }
        if (!lines.get(0).equals(lines.get(0).strip())) { // As Windows' echo adds one.
            throw new Failure(
                    "the password on standard input starts or ends with a space; remove that, or type the password");
        }
        return lines.get(0);
    }
}
