package io.lanner.formats.binary;

import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.DotNetDateTime.Kind;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.FixedWidth;
import io.lanner.formats.mapping.Guids;
import io.lanner.formats.mapping.Times;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Single values that a stream holds as objects: a Guid and a DateTimeOffset always, and a primitive as the root. */
final class SystemValues {
    /** A member of such an object. */
    record Part(String name, Scalar type, Object value) {}

    private static final List<String> GUID_FIELDS =
            List.of("_a", "_b", "_c", "_d", "_e", "_f", "_g", "_h", "_i", "_j", "_k");
    private static final List<String> DECIMAL_WORDS = List.of("hi", "mid", "lo");
    private static final int SCALE_SHIFT = 16;
    private static final String BOXED = "m_value";
    private static final Map<String, Scalar> BY_TYPE_NAME = Arrays.stream(Scalar.values())
            .filter(scalar -> scalar != Scalar.STRING && scalar.javaType() != byte[].class)
            .collect(Collectors.toMap(Scalar::typeName, scalar -> scalar));

    private SystemValues() {}

    /** The value that the object stands for, or else the object. */
    static Object valueOf(BinaryObject object) {
        Scalar scalar = BY_TYPE_NAME.get(object.typeName());
        if (scalar == null) {
            return object;
        }
        return switch (scalar) {
            case GUID -> guid(object);
            case DECIMAL -> decimal(object);
            case TIME_SPAN -> Times.spanOf(object.field("_ticks", Long.class));
            // .NET 1.1 had ticks alone.
            case DATE_TIME ->
                DateData.unpack(object.field(object.has("dateData") ? "dateData" : "ticks", Number.class)
                        .longValue());
            case DATE_TIME_OFFSET -> moment(object);
            default -> object.field(BOXED, scalar.javaType());
        };
    }

    /** The members that stand for a value. */
    static List<Part> partsOf(Object javaValue, Scalar scalar) {
        Object value = Conversions.toDotNet(javaValue, scalar);
        return switch (scalar) {
            case GUID -> guidParts((UUID) value);
            case DECIMAL -> decimalParts((BigDecimal) value);
            case TIME_SPAN -> List.of(new Part("_ticks", Scalar.INT64, Times.ticksOf((Duration) value)));
            case DATE_TIME -> timeParts(DateData.pack((DotNetDateTime) value));
            case DATE_TIME_OFFSET -> momentParts((OffsetDateTime) value);
            default -> List.of(new Part(BOXED, scalar, value));
        };
    }

    private static Scalar guidFieldType(int place) {
        return place == 0 ? Scalar.INT32 : place < 3 ? Scalar.INT16 : Scalar.BYTE;
    }

    private static UUID guid(BinaryObject object) {
        ByteBuffer bytes = FixedWidth.over(new byte[Guids.BYTES]);
        for (int i = 0; i < GUID_FIELDS.size(); i++) {
            Scalar type = guidFieldType(i);
            FixedWidth.put(type, object.field(GUID_FIELDS.get(i), type.javaType()), bytes);
        }
        return Guids.get(bytes.flip());
    }

    private static List<Part> guidParts(UUID guid) {
        ByteBuffer bytes = FixedWidth.over(new byte[Guids.BYTES]);
        Guids.put(guid, bytes);
        bytes.flip();
        List<Part> parts = new ArrayList<>();
        for (String name : GUID_FIELDS) {
            Scalar type = guidFieldType(parts.size());
            parts.add(new Part(name, type, FixedWidth.get(type, bytes)));
        }
        return parts;
    }

    private static BigDecimal decimal(BinaryObject object) {
        ByteBuffer magnitude = ByteBuffer.allocate(DECIMAL_WORDS.size() * Integer.BYTES);
        DECIMAL_WORDS.forEach(word -> magnitude.putInt(object.field(word, Integer.class)));
        int flags = object.field("flags", Integer.class);
        return new BigDecimal(new BigInteger(flags < 0 ? -1 : 1, magnitude.array()), flags >> SCALE_SHIFT & 0xFF);
    }

    private static List<Part> decimalParts(BigDecimal value) {
        int sign = value.signum() < 0 ? Integer.MIN_VALUE : 0;
        BigInteger magnitude = value.unscaledValue().abs();
        return List.of(
                new Part("flags", Scalar.INT32, sign | value.scale() << SCALE_SHIFT),
                new Part("hi", Scalar.INT32, magnitude.shiftRight(Long.SIZE).intValue()),
                new Part("lo", Scalar.INT32, magnitude.intValue()),
                new Part("mid", Scalar.INT32, magnitude.shiftRight(Integer.SIZE).intValue()));
    }

    private static List<Part> timeParts(long bits) {
        return List.of(
                new Part("ticks", Scalar.INT64, DateData.ticksOf(bits)),
                new Part("dateData", Scalar.UINT64, FixedWidth.unsigned(bits)));
    }

    private static OffsetDateTime moment(BinaryObject object) {
        OffsetDateTime utc =
                object.field("DateTime", DotNetDateTime.class).time().atOffset(ZoneOffset.UTC);
        try {
            return utc.withOffsetSameInstant(
                    ZoneOffset.ofTotalSeconds(60 * object.field("OffsetMinutes", Short.class)));
        } catch (DateTimeException e) {
            throw Nrbf.malformed("an offset is out of range");
        }
    }

    private static List<Part> momentParts(OffsetDateTime moment) {
        LocalDateTime utc = moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        return List.of(
                new Part("DateTime", Scalar.DATE_TIME, new DotNetDateTime(utc, Kind.UNSPECIFIED)),
                new Part("OffsetMinutes", Scalar.INT16, moment.getOffset().getTotalSeconds() / 60));
    }
}
