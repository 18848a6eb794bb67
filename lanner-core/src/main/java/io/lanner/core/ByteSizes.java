package io.lanner.core;

/** Byte counts as people read them. Not part of the public API. */
public final class ByteSizes {
    private static final String[] UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

    private ByteSizes() {}

    /** Such as {@code 512 B} or {@code 1.5 MiB}. */
    public static String format(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        long tenths = Math.round(bytes * 10.0 / (1L << (10 * unit)));
        return tenths / 10 + (tenths % 10 == 0 ? " " : "." + tenths % 10 + " ") + UNITS[unit - 1];
    }
}
