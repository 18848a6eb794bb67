package io.lanner.core.address;

import java.util.HexFormat;

/** Makes any text fit for a one-line error message. */
final class Quoting {
    /** Enough to recognise an address by, and to show most of them whole. */
    private static final int MAX_SHOWN = 100;

    private Quoting() {}

    static String quote(String text) {
        var quoted = new StringBuilder("'");
        int at = 0;
        while (at < text.length() && quoted.length() <= MAX_SHOWN) {
            int codePoint = text.codePointAt(at);
            if (Names.isUnprintable(codePoint) || Character.getType(codePoint) == Character.FORMAT) {
                for (char unit : Character.toChars(codePoint)) {
                    quoted.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            } else {
                quoted.appendCodePoint(codePoint);
            }
            at += Character.charCount(codePoint);
        }
        return quoted.append(at < text.length() ? "...'" : "'").toString();
    }

    static String quote(int codePoint) {
        return quote(Character.toString(codePoint));
    }
}
