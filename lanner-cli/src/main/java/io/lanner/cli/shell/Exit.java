package io.lanner.cli.shell;

/** How a command ended. */
public enum Exit {
    DONE(0),
    FAILED(1),
    WRONG_USAGE(2),
    NO_MESSAGE(3);

    private final int status;

    Exit(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }
}
