package io.lanner.core;

/** The sizes and counts past which a call is refused. */
public final class Limits {
    private static final int KIB = 1024;
    private static final int MIB = KIB * KIB;

    public static final int BODY_BYTES = 1024 * MIB;

    /** A larger body is streamed in parts, and kept in a file of its own. */
    public static final int INLINE_BODY_BYTES = MIB;

    /** Label, headers and all other properties of one message together, encoded. */
    public static final int PROPERTY_BYTES = 64 * KIB - 1;

    /** As in MSMQ. */
    public static final int MESSAGE_LABEL_CHARS = 249;

    /** As in MSMQ. */
    public static final int QUEUE_LABEL_CHARS = 124;

    public static final int IDEMPOTENCY_KEY_CHARS = 255;

    /** Why a message was set aside or rejected. A longer text is cut. */
    public static final int REASON_CHARS = 500;

    /** A hundred years. A longer time limit counts as none, as MSMQ's infinite does; a longer delay is refused. */
    public static final long TIMER_MS = 36_525L * 24 * 60 * 60 * 1000;

    /** Sends and receives in one transaction. A send to several queues counts once for each. */
    public static final int TRANSACTION_OPERATIONS = 200_000;

    /** Messages that one batch receive returns. */
    public static final int BATCH_MESSAGES = 10_000;

    /** Asynchronous calls that one client may leave unanswered before the next one waits. */
    public static final int PENDING_CALLS = 8192;

    /** The bytes that those calls may hold. */
    public static final int PENDING_BYTES = 16 * MIB;

    private Limits() {}

    /** Refuses a text that has more than {@code limit} UTF-16 units. Not part of the public API. */
    public static String checkLength(String text, int limit, String what, ErrorCode code) {
        if (text.length() > limit) {
            throw new MessageQueueException(
                    code, what + " has " + text.length() + " characters and the limit is " + limit + "; shorten it");
        }
        return text;
    }

    /** Refuses a body of more than {@link #BODY_BYTES}. Not part of the public API. */
    public static void checkBody(long bytes) {
        if (bytes > BODY_BYTES) {
            throw new MessageQueueException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "the body has at least " + bytes + " bytes and the limit is " + BODY_BYTES
                            + " (1 GiB); split it over several messages");
        }
    }

    /** Refuses a transaction of more than {@link #TRANSACTION_OPERATIONS}. Not part of the public API. */
    public static void checkTransaction(int operations) {
        if (operations > TRANSACTION_OPERATIONS) {
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_RESOURCES,
                    "a transaction is limited to " + TRANSACTION_OPERATIONS
                            + " sends and receives; commit in smaller steps");
        }
    }
}
