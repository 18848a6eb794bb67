package io.lanner.core;

import org.jspecify.annotations.Nullable;

/** Every failure that Lanner reports. The message is one line: the cause and, where there is one, the cure. */
public final class MessageQueueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Whether the call that failed took effect. */
    public enum Outcome {
        /** Nothing changed, so the call can be repeated. */
        NOT_DONE,
        /** The request left, and no answer came. Repeat it only with an idempotency key. */
        UNKNOWN
    }

    private final ErrorCode code;
    private final Outcome outcome;

    public MessageQueueException(ErrorCode code, String message) {
        this(code, Outcome.NOT_DONE, message, null);
    }

    public MessageQueueException(ErrorCode code, String message, @Nullable Throwable cause) {
        this(code, Outcome.NOT_DONE, message, cause);
    }

    public MessageQueueException(ErrorCode code, Outcome outcome, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
        this.outcome = outcome;
    }

    public ErrorCode code() {
        return code;
    }

    public Outcome outcome() {
        return outcome;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
