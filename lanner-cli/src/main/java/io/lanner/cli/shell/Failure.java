package io.lanner.cli.shell;

import org.jspecify.annotations.Nullable;

/** Ends a command with one line on standard error: the cause and the cure. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Exit exit;

    private Failure(Exit exit, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.exit = exit;
    }

    public Failure(String message) {
        this(Exit.FAILED, message, null);
    }

    public Failure(String message, Throwable cause) {
        this(Exit.FAILED, message, cause);
    }

    public static Failure usage(String message) {
        return new Failure(Exit.WRONG_USAGE, message, null);
    }

    public Exit exit() {
        return exit;
    }
}
