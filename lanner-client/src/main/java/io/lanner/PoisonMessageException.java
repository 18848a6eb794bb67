package io.lanner;

/** Thrown by a handler for a message that can never succeed. The listener sets it aside without trying again. */
public final class PoisonMessageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PoisonMessageException(String reason) {
        super(reason);
    }

    public PoisonMessageException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
