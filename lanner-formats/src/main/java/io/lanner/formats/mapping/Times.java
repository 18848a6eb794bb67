package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.DotNetDateTime.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Converts times without assuming a zone. .NET counts them in ticks of 100 ns, from the year 1 to 9999. */
public final class Times {
    private static final int NANOS_PER_TICK = 100;
    private static final long TICKS_PER_SECOND = 10_000_000;
    private static final int MAX_OFFSET_SECONDS = 14 * 3600;
    private static final LocalDateTime MIN = LocalDateTime.of(1, 1, 1, 0, 0);
    private static final LocalDateTime MAX = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_900);

    private Times() {}

    public static Duration spanOf(long ticks) {
        return Duration.ofSeconds(ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND * NANOS_PER_TICK);
    }

    public static long ticksOf(Duration span) {
        // The seconds alone of the least TimeSpan are out of range, so a negative span is counted from above.
        int carry = span.isNegative() ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(span.toSeconds() + carry, TICKS_PER_SECOND),
                    span.toNanosPart() / NANOS_PER_TICK - carry * TICKS_PER_SECOND);
        } catch (ArithmeticException e) {
            throw new Refusal("a duration does not fit System.TimeSpan", e);
        }
    }

    public static LocalDateTime timeOf(long ticks) {
        return checked(MIN.plus(spanOf(ticks)));
    }

    public static long ticksOf(LocalDateTime time) {
        long seconds = checked(time).toEpochSecond(ZoneOffset.UTC) - MIN.toEpochSecond(ZoneOffset.UTC);
        return ticksOf(Duration.ofSeconds(seconds, time.get(ChronoField.NANO_OF_SECOND)));
    }

    private static LocalDateTime checked(LocalDateTime time) {
        if (time.getYear() < MIN.getYear() || time.getYear() > MAX.getYear()) {
            throw new Refusal("a time is outside .NET's years 1 to 9999");
        }
        return time;
    }

    /** Cuts a time to whole ticks. Refusing the rest would refuse most readings of the clock. */
    static DotNetDateTime withinRange(Object value) {
        DotNetDateTime time = general(value);
        int offset = time.offset() == null ? 0 : time.offset().getTotalSeconds();
        if (offset % 60 != 0 || Math.abs(offset) > MAX_OFFSET_SECONDS) {
            throw new Refusal(".NET's offsets are whole minutes, up to 14 hours");
        }
        return new DotNetDateTime(timeOf(ticksOf(time.time())), time.kind(), time.offset());
    }

    static Object convert(Object value, Class<?> type) {
        DotNetDateTime time = general(value);
        if (type == DotNetDateTime.class) {
            return time;
        } else if (type == Instant.class || type == OffsetDateTime.class) {
            OffsetDateTime moment = time.moment().orElseGet(() -> marker(time.time()));
            return type == Instant.class ? moment.toInstant() : moment;
        } else if (time.moment().isPresent()) {
            throw new Refusal("a time would lose its zone; declare Instant, OffsetDateTime or DotNetDateTime");
        } else if (type == LocalDateTime.class) {
            return time.time();
        } else if (!time.time().toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new Refusal("a date would lose its time of day; declare LocalDateTime");
        }
        return time.time().toLocalDate();
    }

    /** .NET programs mean "not set" and "never" by these two, in whatever zone. */
    private static OffsetDateTime marker(LocalDateTime time) {
        if (!time.equals(MIN) && !time.equals(MAX)) {
            throw new Refusal("a time does not tell its zone; declare LocalDateTime or DotNetDateTime");
        }
        return time.atOffset(ZoneOffset.UTC);
    }

    private static DotNetDateTime general(Object value) {
        if (value instanceof Instant instant) {
            return general(instant.atOffset(ZoneOffset.UTC));
        } else if (value instanceof OffsetDateTime moment) {
            return moment.getOffset().equals(ZoneOffset.UTC)
                    ? new DotNetDateTime(moment.toLocalDateTime(), Kind.UTC)
                    : new DotNetDateTime(moment.toLocalDateTime(), Kind.LOCAL, moment.getOffset());
        } else if (value instanceof LocalDate date) {
            return general(date.atStartOfDay());
        }
        return value instanceof LocalDateTime time
                ? new DotNetDateTime(time, Kind.UNSPECIFIED)
                : (DotNetDateTime) value;
    }
}
