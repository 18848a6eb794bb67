package io.lanner.gateway.json;

import io.lanner.core.AcknowledgeType;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parsers for the values of options, query parameters and headers. */
public final class Values {
    private static final long LONGEST_MS = TimeUnit.DAYS.toMillis(999_999_999);
    private static final Pattern DURATION = Pattern.compile("(\\d{1,18})(\\.\\d+)? *(ms|s|m|h|d)");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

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
        Matcher parts = DURATION.matcher(plain.equals("0") ? "0s" : plain);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a duration; write it like 500ms, 5s, 2m, 1h or 7d");
        }
        TimeUnit unit = switch (parts.group(3)) {
            case "ms" -> TimeUnit.MILLISECONDS;
            case "s" -> TimeUnit.SECONDS;
            case "m" -> TimeUnit.MINUTES;
            case "h" -> TimeUnit.HOURS;
            default -> TimeUnit.DAYS;
        };
        long wholeMs = unit.toMillis(Long.parseLong(parts.group(1)));
        long restMs = parts.group(2) == null ? 0 : Math.round(Double.parseDouble(parts.group(2)) * unit.toMillis(1));
        if (wholeMs > LONGEST_MS - restMs) {
            throw new IllegalArgumentException("'" + text + "' is too long a duration; the limit is 999999999d");
        }
        return Duration.ofMillis(wholeMs + restMs);
    }

    /** As {@link #duration} reads it. */
    public static String format(Duration duration) {
        long ms = duration.toMillis();
        for (String unit : List.of("d", "h", "m", "s")) {
            long unitMs = duration("1" + unit).toMillis();
            if (ms % unitMs == 0) {
                return ms / unitMs + unit;
            }
        }
        return ms + "ms";
    }

    public static Map.Entry<String, String> pair(String text) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw new IllegalArgumentException("'" + text + "' is not of the form NAME=VALUE");
        }
        return Map.entry(text.substring(0, equals), text.substring(equals + 1));
    }

    public static <E extends Enum<E>> E named(Class<E> type, String text) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E each : type.getEnumConstants()) {
            choices.put(each.name().toLowerCase(Locale.ROOT).replace('_', '-'), each);
        }
        return oneOf(choices, text);
    }

    /** In any letter case, and with hyphens, underscores or neither between its words. */
    public static <T> T oneOf(Map<String, T> choices, String text) {
        for (Map.Entry<String, T> choice : choices.entrySet()) {
            if (choice.getKey().replace("-", "").equalsIgnoreCase(text.strip().replaceAll("[-_]", ""))) {
                return choice.getValue();
            }
        }
        throw new IllegalArgumentException(
                "'" + text + "' is none of " + String.join(", ", new TreeSet<>(choices.keySet())));
    }

    public static UUID guid(String text) {
        if (!GUID.matcher(text.strip()).matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a GUID, such as 0b6f3c1e-52a4-4f0d-9a77-3d1c5e8b2f90");
        }
        return UUID.fromString(text.strip());
    }

    /** With its zone; or a date, which starts at midnight UTC. */
    public static Instant time(String text) {
        try {
            return text.length() == "2030-01-31".length()
                    ? LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant()
                    : OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a time; write it like 2030-01-31 or 2030-01-31T09:30:00Z", e);
        }
    }

    /** Refuses the empty text that an unset shell variable leaves, which Java would take for the current directory. */
    public static Path path(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("the path is empty");
        }
        return Path.of(text);
    }

    /** With commas between. */
    public static Set<AcknowledgeType> acknowledgeTypes(String text) {
        Map<String, Set<AcknowledgeType>> choices = Map.of(
                "positive-arrival",
                Set.of(AcknowledgeType.POSITIVE_ARRIVAL),
                "positive-receive",
                Set.of(AcknowledgeType.POSITIVE_RECEIVE),
                "negative-arrival",
                Set.of(AcknowledgeType.NEGATIVE_ARRIVAL),
                "negative-receive",
                Set.of(AcknowledgeType.NEGATIVE_RECEIVE),
                "full-reach-queue",
                AcknowledgeType.FULL_REACH_QUEUE,
                "not-acknowledge-receive",
                AcknowledgeType.NOT_ACKNOWLEDGE_RECEIVE,
                "full-receive",
                AcknowledgeType.FULL_RECEIVE,
                "all",
                AcknowledgeType.ALL,
                "none",
                Set.of());
        return Stream.of(text.split(",", -1))
                .flatMap(kind -> oneOf(choices, kind).stream())
                .collect(Collectors.toSet());
    }

    public static String notEmpty(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("the text is empty");
        }
        return text;
    }
}
