package io.lanner.core;

/** Why a message was not delivered. Where MSMQ has the same message class, the number is MSMQ's. */
public enum Acknowledgment {
    /** The destination machine has no such queue. */
    BAD_DESTINATION_QUEUE(0x8000),
    /** An express message was sent to a transactional queue. */
    NOT_TRANSACTIONAL_MESSAGE(0x800A),
    /** The sender was restored or copied, and cannot tell whether the destination already has the message. */
    OUTCOME_UNKNOWN(0xE000);

    private final int number;

    Acknowledgment(int number) {
        this.number = number;
    }

    public int number() {
        return number;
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
