package io.lanner.core;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Checks text that is about to be stored as UTF-8. Not part of the public API. */
public final class Texts {
    private Texts() {}

    public static byte[] utf8(String text, String what) {
        checkWhole(text, what);
        return text.getBytes(UTF_8);
    }

    /** Half of a character, as where a text was cut, would otherwise become a question mark. */
    public static void checkWhole(String text, String what) {
        if (!isWhole(text)) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, what + " holds half of a surrogate pair; cut text between characters");
        }
    }

    public static boolean isWhole(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at)) && !Character.isSupplementaryCodePoint(text.codePointAt(at++))) {
                return false;
            }
        }
        return true;
    }

    /** Its start, of at most that many chars, and never ending inside a character. */
    public static String cut(String text, int chars) {
        return text.length() <= chars
                ? text
                : text.substring(0, Character.isHighSurrogate(text.charAt(chars - 1)) ? chars - 1 : chars);
    }

    /** As an error may quote it: on one line, and of a bounded length. */
    public static String shown(String text) {
        return cut(text, 2 * Limits.REASON_CHARS).replaceAll("[\\p{Cc}\\u2028\\u2029]", "?");
    }
}
