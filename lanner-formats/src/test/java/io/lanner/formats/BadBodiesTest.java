package io.lanner.formats;

import static io.lanner.formats.Bodies.BINARY;
import static io.lanner.formats.Bodies.assertRefused;
import static io.lanner.formats.Bodies.binary;
import static io.lanner.formats.Bodies.msmq;
import static io.lanner.formats.Bodies.written;
import static io.lanner.formats.Bodies.xml;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.formats.SamplesTest.Node;
import io.lanner.formats.SamplesTest.Person;
import io.lanner.formats.dotnet.DotNetType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each bad body is refused with its cause, and stays in its queue. */
class BadBodiesTest {
    private record Bad(String cause, Class<?> asked, Message message) {}

    record Holder(Object value) {}

    record Pair(Pair left, Pair right) {}

    @DotNetType(name = "Node")
    record Link(Link next) {}

    record Key(long number) {}

    record Keys(Set<Pair> pairs, Set<Key> keys) {}

    @TempDir
    static Path directory;

    private static QueueManager manager;

    @BeforeAll
    static void open() {
        manager = Embedded.open(directory);
    }

    @AfterAll
    static void close() {
        manager.close();
    }

    @TestFactory
    Stream<DynamicTest> xmlIsRefusedAndStays() throws IOException {
        Path file = Files.writeString(directory.resolve("outside.txt"), "secret");
        return staying(
                new Bad(
                        "DTD",
                        Person.class,
                        xml(
                                "<!DOCTYPE Person [<!ENTITY a 'secret'><!ENTITY b '&a;&a;'>]><Person><Firstname>&b;</Firstname></Person>")),
                new Bad(
                        "DTD",
                        String.class,
                        xml("<?xml version='1.0'?><!DOCTYPE string [<!ENTITY a SYSTEM '" + file.toUri()
                                + "'>]><string>&a;</string>")),
                new Bad("DTD", Person.class, msmq(0, "<!DOCTYPE Person><Person/>".getBytes(UTF_16LE))),
                new Bad("entity", Person.class, xml("<Person><Firstname>&secret;</Firstname></Person>")),
                new Bad("well-formed", Person.class, xml("<Person><secret></Person>")),
                new Bad("well-formed", Person.class, xml("<Person/><secret/>")),
                new Bad(
                        "not valid UTF-8",
                        Person.class,
                        msmq(0, "<Person><Firstname>é</Firstname></Person>".getBytes(ISO_8859_1))),
                new Bad("root element", Person.class, xml("<secret/>")),
                new Bad(
                        "not listed",
                        Holder.class,
                        xml(
                                "<Holder xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><Value i:type='secret'/></Holder>")),
                new Bad("500 deep", Node.class, xml("<Node>" + "<Next>".repeat(100_000))),
                new Bad("500 deep", Node.class, xml("<Node>" + "<secret>".repeat(100_000))),
                new Bad("128 characters", BigDecimal.class, xml("<decimal>" + "9".repeat(1_000_000) + "</decimal>")),
                new Bad("exponent", BigInteger.class, xml("<unsignedLong>1e999999999</unsignedLong>")),
                new Bad("root element", Object.class, xml("<" + "ArrayOf".repeat(17) + "Int/>")),
                new Bad("256 attributes", Person.class, xml("<Person" + numbered(" xmlns:a%d='b'", 50_000) + "/>")),
                new Bad("256 namespaces", Person.class, xml("<Person>" + numbered("<a xmlns:a%d='b'>", 300))),
                new Bad("different names", Person.class, xml("<Person>" + numbered("<a%d/>", 5000) + "</Person>")),
                new Bad("1024 characters", Person.class, xml("<Person><" + "a".repeat(2000) + "/></Person>")),
                new Bad("one hash code", Keys.class, xml("<Keys><Keys>" + collidingKeys() + "</Keys></Keys>")),
                new Bad("16 MiB", Person.class, xml("<Person>" + " ".repeat(16 << 20) + "</Person>")));
    }

    @TestFactory
    Stream<DynamicTest> binaryIsRefusedAndStays() {
        int huge = Integer.MAX_VALUE - 8;
        return staying(
                new Bad(
                        "not listed",
                        Person.class,
                        new HandMade().object(1, "secret.Refund").end()),
                new Bad(
                        "not listed",
                        Object.class,
                        new HandMade().object(1, Person.class.getName()).end()),
                new Bad(
                        "not listed",
                        Holder.class,
                        new HandMade()
                                .object(1, "Holder", "value")
                                .object(2, "java.util.Date")
                                .end()),
                new Bad(
                        "claims an array",
                        int[].class,
                        new HandMade().bytes(15).ints(1, huge).bytes(8).end()),
                new Bad(
                        "claims an array",
                        byte[].class,
                        new HandMade().bytes(15).ints(1, -1).bytes(2).end()),
                new Bad(
                        "claims an array",
                        Object[].class,
                        new HandMade().array(1, huge).nulls(huge).end()),
                new Bad(
                        "claims an array",
                        int[][].class,
                        new HandMade()
                                .bytes(7)
                                .ints(1)
                                .bytes(2)
                                .ints(2, huge, 0)
                                .bytes(0, 8)
                                .end()),
                new Bad("claim", Object[].class, manyNullRuns()),
                new Bad(
                        "nulls or rows",
                        Object.class,
                        new HandMade()
                                .bytes(7)
                                .ints(1)
                                .bytes(2)
                                .ints(2, 1 << 20, 0)
                                .bytes(0, 8)
                                .end()),
                new Bad(
                        "overruns",
                        Object[].class,
                        new HandMade().array(1, 2).nulls(huge).end()),
                new Bad(
                        "claims a length",
                        String.class,
                        new HandMade()
                                .bytes(6)
                                .ints(1)
                                .bytes(255, 255, 255, 255, 7)
                                .end()),
                new Bad(
                        "claims a length",
                        Person.class,
                        new HandMade()
                                .bytes(4)
                                .ints(1)
                                .text("Person")
                                .ints(huge)
                                .end()),
                new Bad("500 deep", Node.class, chain(100_000, false)),
                new Bad("10000 deep", Node.class, chain(100_000, true)),
                new Bad("500 deep", Link.class, chain(100_000, true)),
                new Bad(
                        "does not hold",
                        Holder.class,
                        new HandMade().object(1, "Holder", "value").reference(7).end()),
                new Bad(
                        "one id",
                        Object[].class,
                        new HandMade().array(1, 1).array(1, 0).end()),
                new Bad(
                        "more follows",
                        Object[].class,
                        new HandMade().array(1, 0).bytes(11).end()),
                new Bad(
                        "TypesAlways",
                        Person.class,
                        new HandMade().bytes(2).ints(1).end()),
                new Bad("ends too soon", Person.class, binary(new byte[3])),
                new Bad(
                        "cycle",
                        Holder.class,
                        new HandMade().object(1, "Holder", "value").reference(1).end()),
                new Bad("multiply", int[][].class, listsOfOneArray()),
                new Bad("multiply", Keys.class, doublingKey()));
    }

    @Test
    void nestingUpToTheLimitIsRead() {
        assertThat(length(written(BINARY, chain(10_000, true).body(Node.class)).body(Node.class)))
                .isEqualTo(10_000);
        assertThat(Stream.iterate(chain(500, true).body(Link.class), Objects::nonNull, Link::next)
                        .count())
                .isEqualTo(500);
        assertThat(length(chain(500, false).body(Node.class))).isEqualTo(500);
        assertThat(length(xml("<Node>" + "<Next>".repeat(499) + "</Next>".repeat(499) + "</Node>")
                        .body(Node.class)))
                .isEqualTo(500);
    }

    @Test
    void anObjectReachedByCountlessPathsIsMadeOnce() {
        Pair top = doubling(new HandMade(), 1).end().body(Pair.class);
        // A failure must not try to print them.
        assertThat(top.left()).withFailMessage("it was made twice").isSameAs(top.right());
    }

    private static Stream<DynamicTest> staying(Bad... bodies) {
        MessageQueue queue = manager.ensureQueue("bad");
        return Stream.of(bodies)
                .map(bad -> dynamicTest(bad.cause(), () -> {
                    queue.purge();
                    queue.send(bad.message());
                    assertRefused(() -> queue.receive(bad.asked()), bad.cause());
                    assertThat(queue.receive(Duration.ofSeconds(30))
                                    .orElseThrow()
                                    .bodyBytes())
                            .isEqualTo(bad.message().bodyBytes());
                }));
    }

    private static int length(Node first) {
        return (int) Stream.iterate(first, Objects::nonNull, node -> node.next).count();
    }

    private static String numbered(String pattern, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("%d", "" + i))
                .collect(Collectors.joining());
    }

    private static String collidingKeys() {
        return IntStream.range(0, 1000)
                .mapToObj(i -> "<Key><Number>" + ((long) i << 32 | i) + "</Number></Key>")
                .collect(Collectors.joining());
    }

    private static Message chain(int length, boolean byReference) {
        HandMade body = new HandMade().object(1, "Node", "Next");
        for (int id = 2; id <= length; id++) {
            (byReference ? body.reference(id) : body).objectLike(id, 1);
        }
        return body.nothing().end();
    }

    private static Message manyNullRuns() {
        HandMade body = new HandMade().array(1, 1000);
        IntStream.range(2, 1002).forEach(id -> body.array(id, 500_000).nulls(500_000));
        return body.end();
    }

    private static Message listsOfOneArray() {
        int count = 10_000;
        HandMade body = new HandMade()
                .bytes(15)
                .ints(2, count)
                .bytes(8)
                .ints(new int[count])
                .array(1, count);
        body.object(3, "System.Collections.ArrayList", "_items", "_size")
                .reference(2)
                .number(count);
        IntStream.range(4, count + 3)
                .forEach(id -> body.objectLike(id, 3).reference(2).number(count));
        return body.end();
    }

    private static Message doublingKey() {
        return doubling(new HandMade().object(1, "Keys", "Pairs").array(2, 1).reference(3), 3)
                .end();
    }

    /** A hundred pairs, each of which holds the next twice. */
    private static HandMade doubling(HandMade body, int first) {
        body.object(first, "Pair", "Left", "Right");
        IntStream.range(first + 1, first + 100)
                .forEach(id -> body.reference(id).reference(id).objectLike(id, first));
        return body.nothing().nothing();
    }
}
