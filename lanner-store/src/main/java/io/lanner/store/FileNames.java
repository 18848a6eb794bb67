package io.lanner.store;

import java.util.HexFormat;

/** The names of the store's files. Log segments are numbered from 1 up, and cold ones from -1 down. */
final class FileNames {
    static final String FORMAT = "format";
    static final String CHECKPOINT = "checkpoint";
    static final String PAGES = "pages";
    static final String LOG = "log-";
    static final String COLD = "cold-";
    static final String BODY = "body-";
    static final String SPARE = "spare-";
    static final String TORN = "torn-";
    static final String PIN = "pin-";

    /** Added to the name of a file that is being written, and will be renamed. */
    static final String UNFINISHED = ".new";

    private static final int DIGITS = 16;

    private FileNames() {}

    static String segment(int number) {
        return number > 0 ? of(LOG, number) : of(COLD, -number);
    }

    static String of(String prefix, long number) {
        return prefix + HexFormat.of().toHexDigits(number);
    }

    /** The number in a name made by {@link #of} with this prefix, or else 0. */
    static long numberOf(String prefix, String name) {
        if (!name.startsWith(prefix) || name.length() != prefix.length() + DIGITS) {
            return 0;
        }
        for (int i = prefix.length(); i < name.length(); i++) {
            if (!HexFormat.isHexDigit(name.charAt(i))) {
                return 0;
            }
        }
        return HexFormat.fromHexDigitsToLong(name, prefix.length(), name.length());
    }
}
