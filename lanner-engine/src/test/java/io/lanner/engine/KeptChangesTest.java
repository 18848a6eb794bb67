package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.TransferChange;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every kind of log record as a release wrote it. Each field of a sample has a value of its own, so one that is moved, resized or added shows here. Such
 * a change needs a new format and a migration, and the kept line stays.
 */
class KeptChangesTest {
    private static final Path KEPT = Path.of("src", "test", "resources", "kept-changes.txt");

    private int last;

    static Stream<Class<?>> kinds() {
        return Stream.of(
                        Change.class,
                        EnterpriseChange.class,
                        TransferChange.class,
                        AccessChange.class,
                        DirectoryChange.class)
                .flatMap(family -> Stream.of(family.getDeclaredClasses()))
                .filter(kind -> kind.isRecord() && Change.class.isAssignableFrom(kind));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void itIsReadAsItWasWritten(Class<?> kind) throws IOException {
        Change sample = (Change) sampleOf(kind);
        String name = kind.getEnclosingClass().getSimpleName() + "." + kind.getSimpleName() + " ";
        Encoder now = new Encoder(64);
        sample.encode(now);
        List<String> kept = Files.readAllLines(KEPT).stream()
                .filter(line -> line.startsWith(name))
                .toList();

        assertThat(kept)
                .as("for a new kind, add the line: " + name
                        + HexFormat.of().formatHex(now.bytes().toArray()))
                .isNotEmpty();
        for (String line : kept) {
            Decoder in = new Decoder(Bytes.of(HexFormat.of().parseHex(line.substring(name.length()))));
            assertThat(Change.decode(in))
                    .usingRecursiveComparison()
                    .withEqualsForType(
                            (one, other) -> (one == null || other == null)
                                    ? Objects.equals(one, other)
                                    : one.hasSameContent(other),
                            Bytes.class)
                    .ignoringFields("item.inMemory")
                    .isEqualTo(sample);
            assertThat(in.hasMore()).isFalse();
        }
    }

    private Object sampleOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] of = generic.getActualTypeArguments();
            if (generic.getRawType() == Map.class) {
                return Map.of(sampleOf(of[0]), sampleOf(of[1]));
            }
            return generic.getRawType() == Optional.class ? Optional.of(sampleOf(of[0])) : listOf(of[0]);
        }
        Class<?> kind = (Class<?>) type;
        int number = ++last;
        Map<Class<?>, Object> plain = Map.of(
                int.class,
                number,
                long.class,
                (long) number,
                boolean.class,
                number % 2 == 1,
                String.class,
                "é" + number,
                UUID.class,
                new UUID(number, -number),
                Instant.class,
                Instant.ofEpochMilli(number),
                Duration.class,
                Duration.ofSeconds(number),
                Bytes.class,
                Bytes.of(new byte[] {(byte) number, 1}),
                Reply.class,
                new Reply.Count(number));
        if (kind == Long.class) {
            return (long) number;
        } else if (kind == Verifier.class) {
            return new Verifier(filled(16), 600_000, filled(32), filled(32));
        } else if (plain.containsKey(kind)) {
            return plain.get(kind);
        } else if (kind.isEnum()) {
            return kind.getEnumConstants()[1];
        } else if (kind == Listing.class) {
            return sampleOf(Listing.Site.class);
        }
        assertThat(kind).isRecord();
        return recordOf(kind);
    }

    private Bytes filled(int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) ++last);
        return Bytes.of(bytes);
    }

    /** Of the directory's listings it has one of each kind. */
    private List<Object> listOf(Type element) {
        if (element == Increment.Stamped.class) {
            return Stream.of(Listing.class.getPermittedSubclasses())
                    .sorted(Comparator.comparing(Class::getName))
                    .<Object>map(kind -> new Increment.Stamped(++last, (Listing) sampleOf(kind)))
                    .toList();
        }
        return List.of(sampleOf(element));
    }

    private Object recordOf(Class<?> kind) {
        RecordComponent[] fields = kind.getRecordComponents();
        try {
            Constructor<?> constructor = kind.getDeclaredConstructor(
                    Stream.of(fields).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(Stream.of(fields)
                    .map(field -> sampleOf(field.getGenericType()))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no sample of " + kind, e);
        }
    }
}
