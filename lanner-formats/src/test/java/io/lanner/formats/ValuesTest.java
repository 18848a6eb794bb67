package io.lanner.formats;

import static io.lanner.formats.Bodies.ACTIVE_X;
import static io.lanner.formats.Bodies.BINARY;
import static io.lanner.formats.Bodies.XML;
import static io.lanner.formats.Bodies.assertRefused;
import static io.lanner.formats.Bodies.written;
import static io.lanner.formats.Bodies.xml;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.formats.SamplesTest.Colour;
import io.lanner.formats.SamplesTest.Days;
import io.lanner.formats.dotnet.As;
import io.lanner.formats.dotnet.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A value is read as another type only if it stays the same value. */
class ValuesTest {
    record Palette(Set<Colour> colours) {}

    record Count(int count) {}

    record Octet(@As(Scalar.BYTE) int value) {}

    record Tags(Set<String> tags) {}

    record Dated(Date when) {}

    private static final LocalDateTime NOON = LocalDateTime.of(2024, 1, 1, 12, 0);

    @Test
    void numbersAreReadAsAnyTypeThatHoldsThem() {
        for (Formatter format : List.of(XML, BINARY, ACTIVE_X)) {
            assertThat(written(format, 200).body(long.class)).isEqualTo(200L);
            assertThat(written(format, 200L).body(Short.class)).isEqualTo((short) 200);
            assertThat(written(format, new BigDecimal("3.00")).body(Integer.class))
                    .isEqualTo(3);
            assertThat(written(format, new BigDecimal("19.99")).body(Double.class))
                    .isEqualTo(19.99);
            assertThat(written(format, 0.1).body(BigDecimal.class)).isEqualTo("0.1");
        }
    }

    @Test
    void numbersThatWouldChangeAreRefused() {
        for (Formatter format : List.of(XML, BINARY, ACTIVE_X)) {
            assertRefused(written(format, Scalar.BYTE.of(200)), Byte.class, "does not fit");
            assertRefused(written(format, Scalar.UINT32.of(1L << 31)), Integer.class, "does not fit");
            assertRefused(written(format, BigInteger.ONE.shiftLeft(63)), Long.class, "does not fit");
            assertRefused(written(format, new BigDecimal("2.7")), Long.class, "does not fit");
            assertRefused(written(format, (1L << 53) + 1), Double.class, "does not fit");
            assertRefused(written(format, 0.1 + 0.2), Float.class, "does not fit");
            assertRefused(written(format, 1e300), Float.class, "does not fit");
            assertRefused(written(format, 1e-300), Float.class, "does not fit");
            assertRefused(written(format, Double.NaN), BigDecimal.class, "cannot be read");
            assertRefused(written(format, true), Integer.class, "cannot be read");
        }
    }

    @Test
    void everyFloatingNumberSurvivesXml() {
        Random random = new Random(1);
        double[] doubles = random.longs(5000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toArray();
        Float[] floats = random.ints(5000)
                .mapToObj(Float::intBitsToFloat)
                .filter(Float::isFinite)
                .toArray(Float[]::new);
        double[] powers = IntStream.range(-1074, 1024)
                .mapToDouble(exponent -> Math.scalb(1.0, exponent))
                .toArray();
        Float[] floatPowers = IntStream.range(-149, 128)
                .mapToObj(exponent -> Math.scalb(1f, exponent))
                .toArray(Float[]::new);
        for (Object values : List.of(doubles, floats, powers, floatPowers, new double[] {-0.0, 0.0, 1e21})) {
            assertThat((Object) written(XML, values).body(values.getClass())).isEqualTo(values);
        }
    }

    @Test
    void whatDotNetCannotHoldIsNotWritten() {
        for (Formatter format : List.of(XML, BINARY)) {
            assertRefused(() -> written(format, new Octet(256)), "in Octet.value, a number does not fit System.Byte");
            assertRefused(() -> written(format, BigInteger.valueOf(-1)), "System.UInt64");
            assertRefused(() -> written(format, new BigDecimal("1E-29")), "System.Decimal");
            assertRefused(() -> written(format, new BigDecimal("1E+999999999")), "System.Decimal");
            assertRefused(() -> written(format, LocalDateTime.MAX), "1 to 9999");
            assertRefused(() -> written(format, new String[] {"\uD83D"}), "surrogate");
            assertRefused(() -> written(format, new Dated(null)), "java.util.Date has no counterpart");
            assertRefused(() -> written(format, List.of()), "send an array");
            assertRefused(() -> written(format, new byte[17 << 20]), "16 MiB");
            assertThat(written(format, new BigDecimal("1E+3")).body(BigDecimal.class))
                    .isEqualTo("1000");
        }
    }

    @Test
    void aZoneIsNeitherDroppedNorAssumed() {
        for (Formatter format : List.of(XML, BINARY)) {
            OffsetDateTime zoned = NOON.atOffset(ZoneOffset.ofHours(2));
            assertRefused(written(format, zoned), LocalDateTime.class, "lose its zone");
            assertRefused(written(format, NOON), Instant.class, "does not tell its zone");
            assertRefused(written(format, NOON), LocalDate.class, "time of day");
            assertThat(written(format, zoned).body(Instant.class)).isEqualTo(zoned.toInstant());
            assertThat(written(format, zoned).body(OffsetDateTime.class)).hasToString(zoned.toString());
            assertThat(written(format, LocalDate.of(1, 1, 1)).body(Instant.class))
                    .isEqualTo("0001-01-01T00:00:00Z");
            assertThat(written(format, Instant.ofEpochSecond(0, 199)).body(Instant.class))
                    .isEqualTo(Instant.ofEpochSecond(0, 100));
            assertThat(written(format, Duration.ofMillis(-90_500)).body(Duration.class))
                    .hasMillis(-90_500);
        }
    }

    @Test
    void anEnumTakesOnlyItsOwnConstants() {
        assertRefused(xml("<Colour>secret</Colour>"), Colour.class, "not a constant");
        assertRefused(xml("<Days>Mon Wed</Days>"), Days.class, "declare a Set");
        assertRefused(new HandMade().object(1, "Colour", "value__").number(3).end(), Colour.class, "not a constant");
        assertRefused(new HandMade().object(1, "Days", "value__").number(1).end(), Colour.class, "not listed");
        Message unknownFlag = new HandMade()
                .object(1, "Order", "Deliver")
                .object(-2, "Days", "value__")
                .number(9)
                .end();
        assertRefused(unknownFlag, SamplesTest.Order.class, "a flag is set");
    }

    @Test
    void flagsNeedNumbersOnlyInABinaryBody() {
        Palette palette = new Palette(Set.of(Colour.RED, Colour.BLUE));
        assertThat(written(XML, palette).body(Palette.class)).isEqualTo(palette);
        assertThat(xml("<Palette><Colours>None</Colours></Palette>")
                        .body(Palette.class)
                        .colours())
                .isEmpty();
        assertRefused(() -> written(BINARY, palette), "@DotNetNumber");
    }

    @Test
    void aPrimitiveIsNeverZeroForWantOfAValue() {
        assertRefused(xml("<Count/>"), Count.class, "in Count.count, the body has no value");
        assertRefused(xml("<Count><Count/></Count>"), Count.class, "not a number");
        assertRefused(new HandMade().object(1, "Count", "Count").nothing().end(), Count.class, "null does not fit");
    }

    @Test
    void aSetDropsNoRepeats() {
        assertRefused(
                xml("<Tags><Tags><string>a</string><string>a</string></Tags></Tags>"), Tags.class, "repeated item");
    }
}
