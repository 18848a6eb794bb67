package io.lanner.cli.syntax;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parsers for the values of options. */
public final class Values {
    private Values() {}

    public static long number(String text, long least, long most) {
        try {
            long number = Long.parseLong(text.strip());
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException notANumber) {
            // The same advice serves both mistakes.
        }
        String range = most == Long.MAX_VALUE ? "of at least " + least : "from " + least + " to " + most;
        throw new IllegalArgumentException("'" + text + "' is not a whole number " + range);
    }

    public static long count(String text) {
        return number(text, 1, Long.MAX_VALUE);
    }

    /** A number and a unit. Only zero may go without one, since 500 could as well be seconds as milliseconds. */
    public static Duration duration(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        Matcher parts =
                Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) *(ms|s|m|h|d)").matcher(plain.equals("0") ? "0s" : plain);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a duration; write it like 500ms, 5s, 2m, 1h or 7d");
        }
        TimeUnit unit = switch (parts.group(2)) {
            case "ms" -> TimeUnit.MILLISECONDS;
            case "s" -> TimeUnit.SECONDS;
            case "m" -> TimeUnit.MINUTES;
            case "h" -> TimeUnit.HOURS;
            default -> TimeUnit.DAYS;
        };
        return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unit.toMillis(1)));
    }

    /** Refuses the empty text that an unset shell variable leaves, which Java would take for the current directory. */
    public static Path path(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("the path is empty");
        }
        return Path.of(text);
    }
}
