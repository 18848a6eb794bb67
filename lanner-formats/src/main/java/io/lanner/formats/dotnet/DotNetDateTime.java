package io.lanner.formats.dotnet;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A .NET DateTime of any kind, for a member that no single {@code java.time} type always fits.
 *
 * @param offset the sender's, for a local time that came in XML. Other bodies do not carry it
 */
public record DotNetDateTime(
        LocalDateTime time, Kind kind, @Nullable ZoneOffset offset) {
    /** As .NET's DateTimeKind. */
    public enum Kind {
        UNSPECIFIED,
        UTC,
        LOCAL
    }

    public DotNetDateTime {
        if (offset != null && kind != Kind.LOCAL) {
            throw new IllegalArgumentException("only a local time has an offset");
        }
    }

    public DotNetDateTime(LocalDateTime time, Kind kind) {
        this(time, kind, null);
    }

    /** The moment that it stands for, if it tells. */
    public Optional<OffsetDateTime> moment() {
        return Optional.ofNullable(kind == Kind.UTC ? ZoneOffset.UTC : offset).map(time::atOffset);
    }

    /** In ISO 8601, ending in {@code Z} or the offset if that is known. */
    @Override
    public String toString() {
        String zone = offset == null ? "" : offset.equals(ZoneOffset.UTC) ? "+00:00" : offset.getId();
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + (kind == Kind.UTC ? "Z" : zone);
    }
}
