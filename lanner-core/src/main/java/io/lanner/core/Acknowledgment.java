package io.lanner.core;

/** What became of a message. Where MSMQ has the same message class, the number is MSMQ's. */
public enum Acknowledgment {
    /** A step on the way of a traced message. */
    REPORT(0x0001),
    REACH_QUEUE(0x0002),
    RECEIVE(0x4000),
    /** The destination machine has no such queue. */
    BAD_DESTINATION_QUEUE(0x8000),
    /** It was purged from an outgoing queue. */
    PURGED(0x8001),
    /** One of its time limits ran out before it arrived. */
    REACH_QUEUE_TIMEOUT(0x8002),
    /** It is an acknowledgment, and its administration queue was full. Other messages wait for room. */
    QUEUE_EXCEED_MAXIMUM_SIZE(0x8003),
    /** Its sender may not send to the queue, or to the response queue that it names. */
    ACCESS_DENIED(0x8004),
    /** Its queue takes only signed messages and it was not one, or it was altered or replayed on its way. */
    BAD_SIGNATURE(0x8006),
    /** Its queue's machine cannot decrypt it, or its queue's {@link Privacy} does not allow it. */
    BAD_ENCRYPTION(0x8007),
    /** It was sent in a transaction to a queue of MSMQ's that is not transactional. */
    NOT_TRANSACTIONAL_QUEUE(0x8009),
    /** An express message was sent to a transactional queue. */
    NOT_TRANSACTIONAL_MESSAGE(0x800A),
    QUEUE_DELETED(0xC000),
    QUEUE_PURGED(0xC001),
    /** Its time to be received ran out in its queue. */
    RECEIVE_TIMEOUT(0xC002),
    /** Its receiver rejected it. */
    RECEIVE_REJECTED(0xC004),
    /** The destination may or may not have it, as after the sender was restored from a backup. */
    OUTCOME_UNKNOWN(0xE000);

    private final int number;

    Acknowledgment(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    public AcknowledgeType type() {
        return switch (this) {
            case REPORT, REACH_QUEUE -> AcknowledgeType.POSITIVE_ARRIVAL;
            case RECEIVE -> AcknowledgeType.POSITIVE_RECEIVE;
            case QUEUE_DELETED, QUEUE_PURGED, RECEIVE_TIMEOUT, RECEIVE_REJECTED -> AcknowledgeType.NEGATIVE_RECEIVE;
            default -> AcknowledgeType.NEGATIVE_ARRIVAL;
        };
    }

    /**
     * Whether a sender that asked for those bits of {@link AcknowledgeType} is told of this. Not part of the public
     * API.
     */
    public boolean isAskedFor(int bits) {
        return this != REPORT
                && (bits & (type().bit() | (this == OUTCOME_UNKNOWN ? AcknowledgeType.NEGATIVE_RECEIVE.bit() : 0)))
                        != 0;
    }

    /** Whether somebody has asked to destroy it in its queue. Not part of the public API. */
    public boolean isPurge() {
        return this == QUEUE_PURGED || this == QUEUE_DELETED;
    }

    /** What a message's sender is told when its queue refuses it with that error. Not part of the public API. */
    public static Acknowledgment forRefusal(ErrorCode code) {
        return switch (code) {
            case QUEUE_QUOTA_EXCEEDED -> QUEUE_EXCEED_MAXIMUM_SIZE;
            case ACCESS_DENIED -> ACCESS_DENIED;
            case MESSAGE_NOT_AUTHENTICATED -> BAD_SIGNATURE;
            case ENCRYPTION_USAGE -> BAD_ENCRYPTION;
            case TRANSACTION_USAGE -> NOT_TRANSACTIONAL_MESSAGE;
            default -> BAD_DESTINATION_QUEUE;
        };
    }

    public boolean isPositive() {
        return this == REPORT || this == REACH_QUEUE || this == RECEIVE;
    }

    /** The one with this number; {@link #OUTCOME_UNKNOWN} for one that this version does not know. */
    public static Acknowledgment of(int number) {
        for (Acknowledgment each : values()) {
            if (each.number == number) {
                return each;
            }
        }
        return OUTCOME_UNKNOWN;
    }
}
