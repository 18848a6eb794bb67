package io.lanner.formats;

import java.util.HexFormat;

/** Text for a terminal: bounded, and with nothing in it that could move the cursor, hide text or reorder it. */
final class SafeText {
    static final int MAX_CHARS = 256 << 10;
    private static final String CUT = "\n[cut short]";

    private final StringBuilder text = new StringBuilder();
    private boolean cut;

    boolean isFull() {
        return cut;
    }

    /** Keeps line feeds and tabs. */
    SafeText add(String part) {
        return add(part, false);
    }

    /** As a JSON string. */
    SafeText addQuoted(String part) {
        return add("\"").add(part, true).add("\"");
    }

    private SafeText add(String part, boolean quoted) {
        for (int i = 0; i < part.length() && !cut; ) {
            int c = part.codePointAt(i);
            i += Character.charCount(c);
            int escape = quoted ? "\"\\\n\r\t".indexOf(c) : -1;
            if (text.length() >= MAX_CHARS) {
                cut = true;
            } else if (escape >= 0) {
                text.append('\\').append("\"\\nrt".charAt(escape));
            } else if (c == '\n' || c == '\t' || isVisible(c)) {
                text.appendCodePoint(c);
            } else {
                for (char unit : Character.toChars(c)) {
                    text.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            }
        }
        return this;
    }

    private static boolean isVisible(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    @Override
    public String toString() {
        return cut ? text + CUT : text.toString();
    }
}
