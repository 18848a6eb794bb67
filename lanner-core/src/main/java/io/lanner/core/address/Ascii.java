package io.lanner.core.address;

/** Keywords and numbers. The JDK's versions also accept dotless i, long s, signs and the digits of other scripts. */
final class Ascii {
    private static final int MAX_DECIMAL_DIGITS = 9; // No overflow.

    private Ascii() {}

    static boolean is(String text, String keyword) {
        return text.length() == keyword.length() && startsWith(text, keyword);
    }

    static boolean startsWith(String text, String keyword) {
        if (text.length() < keyword.length()) {
            return false;
        }
        for (int i = 0; i < keyword.length(); i++) {
            if (lower(text.charAt(i)) != lower(keyword.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** The value of a short run of digits, or -1, which fails every caller's range check. */
    static int decimal(String text) {
        if (text.isEmpty() || text.length() > MAX_DECIMAL_DIGITS) {
            return -1;
        }
        for (int i = 0; i < text.length(); i++) {
            if (!isDigit(text.charAt(i))) {
                return -1;
            }
        }
        return Integer.parseInt(text);
    }

    static boolean isHex(String text, int maxDigits) {
        if (text.isEmpty() || text.length() > maxDigits) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (!isHexDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    static boolean isHexDigit(char c) {
        return isDigit(c) || (lower(c) >= 'a' && lower(c) <= 'f');
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static int lower(char c) {
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }
}
