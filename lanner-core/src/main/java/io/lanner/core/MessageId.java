package io.lanner.core;

import java.util.UUID;

/**
 * Names one message everywhere and for ever. Written as in MSMQ: a GUID, a backslash and a number.
 *
 * @param incarnation drawn at random by the sender when it starts
 * @param counter rises with each send of that incarnation
 */
public record MessageId(UUID incarnation, int counter) {
    private static final int GUID_CHARS = 36;

    /** Reads what {@link #toString} writes. A slash may stand for the backslash, which shells swallow. */
    public static MessageId parse(String text) {
        try {
            if (text.length() <= GUID_CHARS || "\\/".indexOf(text.charAt(GUID_CHARS)) < 0) {
                throw new IllegalArgumentException("no separator after the GUID");
            }
            return new MessageId(
                    UUID.fromString(text.substring(0, GUID_CHARS)), Integer.parseInt(text.substring(GUID_CHARS + 1)));
        } catch (IllegalArgumentException e) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a message id is a GUID, a backslash or slash, and a number, such as"
                            + " 0b6f3c1e-52a4-4f0d-9a77-3d1c5e8b2f90/17",
                    e);
        }
    }

    /** For Lanner's own modules; not part of the public API. */
    public static boolean looksLikeOne(String text) {
        return text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\\\-?\\d+");
    }

    @Override
    public String toString() {
        return incarnation + "\\" + counter;
    }
}
