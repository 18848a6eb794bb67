package io.lanner.formats.binary;

import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.DotNetDateTime.Kind;
import io.lanner.formats.mapping.Times;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** A DateTime as 64 bits: two for its kind, above 62 for its ticks. */
final class DateData {
    private static final int TICK_BITS = 62;

    /** The last is a local time in the hour that repeats when summer time ends. */
    private static final List<Kind> KINDS = List.of(Kind.UNSPECIFIED, Kind.UTC, Kind.LOCAL, Kind.LOCAL);

    private DateData() {}

    static DotNetDateTime unpack(long bits) {
        return new DotNetDateTime(Times.timeOf(ticksOf(bits)), KINDS.get((int) (bits >>> TICK_BITS)));
    }

    /** There is no room for an offset, so a time that has one goes as UTC and keeps its moment. */
    static long pack(DotNetDateTime time) {
        Optional<LocalDateTime> utc =
                time.moment().map(at -> at.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
        long kind = KINDS.indexOf(utc.isPresent() ? Kind.UTC : time.kind());
        return kind << TICK_BITS | Times.ticksOf(utc.orElse(time.time()));
    }

    static long ticksOf(long bits) {
        return bits & ((1L << TICK_BITS) - 1);
    }
}
