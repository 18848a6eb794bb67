package io.lanner.formats.xml;

import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.DotNetDateTime.Kind;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Containers;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.EnumShape;
import io.lanner.formats.mapping.Numbers;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Shape;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Single values, enums and flags as XML text. */
final class XmlValues {
    private static final Pattern SPACE = Pattern.compile("[ \t\r\n]+");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalEnd()
            .optionalStart()
            .appendOffsetId()
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private XmlValues() {}

    static Object parse(String text, Shape shape) {
        if (shape instanceof Shape.Single single) {
            return Conversions.toJava(parseScalar(text, single.scalar()), single.javaType());
        } else if (shape instanceof EnumShape constants) {
            return constants.named(text.trim());
        } else if (shape instanceof Shape.Flags flags) {
            return Containers.filled(flags.asSequence(), flags.constants().flagsNamed(words(text)));
        } else if (shape instanceof Shape.Sequence list && !(list.item() instanceof Shape.Sequence)) {
            return Containers.filled(
                    list,
                    words(text).stream().map(word -> parse(word, list.item())).toList());
        }
        throw notText(shape);
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(SPACE.split(text.trim(), -1));
    }

    private static Object parseScalar(String raw, Scalar scalar) {
        String text = raw.trim();
        try {
            return switch (scalar) {
                case STRING -> raw;
                case BOOLEAN -> parseBoolean(text);
                case CHAR -> Conversions.toChar(Numbers.parse(text));
                case SINGLE, DOUBLE -> parseFloating(text);
                case GUID -> parseGuid(text);
                case DATE_TIME, DATE_TIME_OFFSET -> parseTime(text);
                case TIME_SPAN -> Duration.parse(text);
                case BYTES -> Base64.getDecoder().decode(withoutSpace(text));
                case HEX_BYTES -> HexFormat.of().parseHex(text);
                default -> Numbers.parse(text);
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new Refusal("a value is not a valid " + scalar.xmlName(), e);
        }
    }

    private static String withoutSpace(String text) {
        return text.replace("\r", "").replace("\n", "").replace("\t", "").replace(" ", "");
    }

    static boolean parseBoolean(String text) {
        return switch (text) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new Refusal("a value is not true, false, 1 or 0");
        };
    }

    private static Number parseFloating(String text) {
        return switch (text) {
            case "INF" -> Double.POSITIVE_INFINITY;
            case "-INF" -> Double.NEGATIVE_INFINITY;
            case "NaN" -> Double.NaN;
            case "-0", "-0.0" -> -0.0;
            default -> Numbers.parse(text);
        };
    }

    /** The JDK alone would take groups of any length. */
    private static UUID parseGuid(String text) {
        String bare = text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
        if (!GUID.matcher(bare).matches()) {
            throw new IllegalArgumentException("not 32 digits in five groups");
        }
        return UUID.fromString(bare);
    }

    private static DotNetDateTime parseTime(String text) {
        TemporalAccessor parsed = TIME.parse(text);
        LocalTime time = parsed.query(TemporalQueries.localTime());
        LocalDateTime local = LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (offset == null || text.endsWith("Z")) {
            return new DotNetDateTime(local, offset == null ? Kind.UNSPECIFIED : Kind.UTC);
        }
        return new DotNetDateTime(local, Kind.LOCAL, offset);
    }

    static String print(Object value, Shape shape) {
        if (shape instanceof Shape.Single single) {
            Object converted = Conversions.toDotNet(value, single.scalar());
            return value instanceof LocalDate ? value.toString() : printScalar(converted, single.scalar());
        } else if (shape instanceof EnumShape constants) {
            return constants.nameOf(value);
        } else if (shape instanceof Shape.Flags flags) {
            return print(new TreeSet<>((Collection<?>) value), flags.asSequence());
        } else if (shape instanceof Shape.Sequence list) {
            return Containers.itemsOf(value).stream()
                    .map(item -> printWord(item, list.item()))
                    .collect(Collectors.joining(" "));
        }
        throw notText(shape);
    }

    private static String printWord(@Nullable Object item, Shape shape) {
        String word = item == null ? "" : print(item, shape);
        if (word.isEmpty() || SPACE.matcher(word).find()) {
            throw new Refusal("items that are separated by spaces cannot be null or empty, or hold a space");
        }
        return word;
    }

    private static String printScalar(Object value, Scalar scalar) {
        return switch (scalar) {
            case CHAR -> Integer.toString((Character) value);
            case SINGLE, DOUBLE -> value.toString().replace("Infinity", "INF");
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case DATE_TIME_OFFSET ->
                Conversions.toJava(value, DotNetDateTime.class).toString();
            // XML Schema has one sign in front, where the JDK has one on each part.
            case TIME_SPAN -> (((Duration) value).isNegative() ? "-" : "") + ((Duration) value).abs();
            case BYTES -> Base64.getEncoder().encodeToString((byte[]) value);
            case HEX_BYTES -> HexFormat.of().withUpperCase().formatHex((byte[]) value);
            default -> value.toString();
        };
    }

    private static Refusal notText(Shape shape) {
        return new Refusal(
                "an attribute or text cannot hold a " + shape.javaType().getTypeName());
    }
}
