package io.lanner.gateway.json;

import io.lanner.core.QueueOptions;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads byte counts as people write them. Every unit is a power of 1024, as MSMQ's kilobytes are. */
public final class Sizes {
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([kmgt])(?:i?b)?|b)?");

    private Sizes() {}

    /** Such as {@code 4096}, {@code 64K} or {@code 1.5 GiB}; anything else is an {@link IllegalArgumentException}. */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a size; write it like 4096, 500MiB or 1.5GiB");
        }
        int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
        BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << (10 * power)));
        if (power == 0 && bytes.scale() > 0) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a whole number of bytes; add a unit, as in 1.5GiB");
        }
        if (bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new IllegalArgumentException("'" + text + "' is too large; the limit is 8 EiB");
        }
        return bytes.longValue();
    }

    /** A size, or {@code none}. */
    public static long parseQuota(String text) {
        return text.strip().equalsIgnoreCase("none") ? QueueOptions.NO_QUOTA : parse(text);
    }
}
