package io.lanner.formats;

import static io.lanner.formats.Bodies.BINARY;
import static io.lanner.formats.Bodies.XML;
import static io.lanner.formats.Bodies.assertSame;
import static io.lanner.formats.Bodies.resource;
import static io.lanner.formats.Bodies.sample;
import static io.lanner.formats.Bodies.withFormatter;
import static io.lanner.formats.Bodies.written;
import static io.lanner.formats.Bodies.xml;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.DotNetDateTime.Kind;
import io.lanner.formats.dotnet.DotNetNumber;
import io.lanner.formats.dotnet.Ignored;
import io.lanner.formats.dotnet.Subtypes;
import io.lanner.formats.dotnet.XmlAttribute;
import io.lanner.formats.dotnet.XmlElement;
import io.lanner.formats.dotnet.XmlRoot;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Bodies that .NET wrote, read with no formatter named. */
@SuppressWarnings("ArrayRecordComponent")
class SamplesTest {
    enum Colour {
        RED,
        GREEN,
        BLUE
    }

    enum Days {
        @DotNetNumber(1)
        MON,
        @DotNetNumber(2)
        TUE,
        @DotNetNumber(4)
        WED
    }

    record Person(String firstname, String lastname) {}

    record Primitives(
            boolean flag,
            short u8,
            byte i8,
            short i16,
            int u16,
            int i32,
            long u32,
            long i64,
            BigInteger u64,
            float f32,
            double f64,
            char ch,
            BigDecimal money) {}

    record Times(Instant utc, DotNetDateTime local, LocalDateTime unspecified, LocalDateTime min) {}

    record Nulls(
            String missing,
            String empty,
            @XmlElement(nullable = true) String nil,
            Integer noNumber,
            Integer number,
            int[] noArray,
            int[] emptyArray) {}

    record Address(String street, String city) {}

    record Line(String sku, int qty, BigDecimal price) {}

    record Order(UUID id, Address shipTo, List<Line> lines, Colour wrap, Set<Days> deliver, String note) {}

    @Subtypes({Dog.class, Cat.class})
    static class Animal {
        String name = "Generic";
    }

    static class Dog extends Animal {
        boolean trained;
    }

    static class Cat extends Animal {
        int lives;
    }

    record Shelter(Animal mascot, Animal[] residents) {}

    @XmlRoot(name = "invoice", namespace = "urn:example:billing")
    record Invoice(
            @XmlAttribute(name = "no") int number,
            @XmlAttribute(name = "memo") String memo,
            @XmlElement(name = "total") BigDecimal total,
            @XmlElement(name = "tag") List<String> tags,

            @XmlElement(name = "ref", namespace = "urn:example:crm")
            String customerRef,

            @Ignored String hidden) {}

    record MemberOrder(String fieldSecond, String propFirst, String propLast) {}

    record Account(int pin, String cache, String owner) {}

    static class Node {
        String name;
        Node next;
    }

    static final UUID ID = UUID.fromString("0f8fad5b-d9cb-469f-a165-70867728950e");
    static final Order ORDER = new Order(
            ID,
            new Address("1 Rue d'Été", "Paris"),
            List.of(new Line("A-1", 2, new BigDecimal("9.50")), new Line("B-2", 1, new BigDecimal("100"))),
            Colour.BLUE,
            EnumSet.of(Days.MON, Days.WED),
            null);
    private static final String UNICODE = "Grüße, café, 日本語 🚀 <a href=\"x\">&'</a>";
    private static final Map<String, Object> VALUES = new TreeMap<>();

    static {
        Person donald = new Person("Donald", "Duck");
        both("person", donald);
        both("int", -42);
        both("bytes", HexFormat.of().parseHex("0001027f80feff"));
        both(
                "primitives",
                new Primitives(
                        true,
                        (short) 255,
                        Byte.MIN_VALUE,
                        Short.MIN_VALUE,
                        65535,
                        Integer.MIN_VALUE,
                        4294967295L,
                        Long.MIN_VALUE,
                        new BigInteger("18446744073709551615"),
                        1.5f,
                        0.1,
                        'é',
                        new BigDecimal("19.90")));
        both("order-nested", ORDER);
        both("inheritance", shelter());
        VALUES.put("xml-string-hello.xml", "Hello World!");
        VALUES.put("xml-string-unicode.xml", UNICODE);
        VALUES.put("xml-string-control-crlf.xml", "one\r\ntwo\nthree\rtab\t\1\37 end");
        VALUES.put("xml-string-empty.xml", "");
        VALUES.put("xml-decimal.xml", new BigDecimal("1234.5600"));
        VALUES.put("xml-guid.xml", ID);
        VALUES.put("xml-enum.xml", Colour.GREEN);
        VALUES.put("xml-datetime-kinds.xml", times(ZoneOffset.ofHours(2)));
        VALUES.put("xml-nulls.xml", new Nulls(null, "", null, null, 7, null, new int[0]));
        VALUES.put("xml-string-array.xml", new String[] {"a", null, ""});
        VALUES.put("xml-person-list.xml", new Person[] {donald, new Person("Mickey", "Mouse")});
        VALUES.put(
                "xml-attributes-namespaces.xml",
                new Invoice(17, "a \"b\" <c>\r\n\td", new BigDecimal("5.00"), List.of("x", "y"), "C9", null));
        VALUES.put("xml-member-order.xml", new MemberOrder("f2", "p1", "p3"));
        VALUES.put("xml-person-dotnet8.xml", donald);
        VALUES.put("xml-person-utf8-bom.xml", new Person("Zoë", "Duck"));
        VALUES.put("xml-person-utf16le-bom.xml", new Person("Zoë", "Duck"));
        VALUES.put("bin-string-unicode.bin", UNICODE + "\r\n\1");
        VALUES.put("bin-string-array.bin", new String[] {"a", null, "", "a"});
        VALUES.put("bin-datetime-kinds.bin", times(null));
        VALUES.put("bin-private-members.bin", new Account(1234, null, "Scrooge"));
        VALUES.put("bin-cycle.bin", ring());
    }

    private static void both(String name, Object value) {
        VALUES.put("xml-" + name + ".xml", value);
        VALUES.put("bin-" + name + ".bin", value);
    }

    private static Times times(ZoneOffset offset) {
        LocalDateTime time = LocalDateTime.parse("2004-10-27T13:45:30.12345");
        return new Times(
                time.toInstant(ZoneOffset.UTC),
                new DotNetDateTime(time, Kind.LOCAL, offset),
                time.withNano(0),
                LocalDateTime.of(1, 1, 1, 0, 0));
    }

    private static Shelter shelter() {
        Dog dog = new Dog();
        dog.name = "Rex";
        dog.trained = true;
        Cat cat = new Cat();
        cat.name = "Tom";
        cat.lives = 9;
        return new Shelter(dog, new Animal[] {cat, new Animal(), null});
    }

    static Node ring() {
        Node first = new Node();
        first.name = "a";
        first.next = new Node();
        first.next.name = "b";
        first.next.next = first;
        return first;
    }

    static Map<String, Object> values() {
        return VALUES;
    }

    @Test
    void everySampleIsIntactAndHasAValueHere() throws Exception {
        List<String> files = new ArrayList<>();
        for (JsonNode entry :
                new JsonMapper().readTree(resource("samples/index.json")).get("bodies")) {
            String file = entry.get("file").asString();
            files.add(file);
            assertThat(MessageDigest.getInstance("SHA-256").digest(sample(file).bodyBytes()))
                    .asHexString()
                    .isEqualToIgnoringCase(entry.get("sha256").asString());
            assertThat(sample(file).bodyType()).isEqualTo(entry.get("bodyType").asInt());
        }
        assertThat(VALUES.keySet()).containsExactlyInAnyOrderElementsOf(files);
    }

    @TestFactory
    Stream<DynamicTest> eachReadsToItsValue() {
        return VALUES.keySet().stream()
                .map(file -> dynamicTest(file, () -> {
                    // Wrapped bytes cannot be told from any others, so only they need the formatter named.
                    Message message = file.equals("xml-bytes.xml") ? withFormatter(sample(file), XML) : sample(file);
                    assertSame(message.body(VALUES.get(file).getClass()), VALUES.get(file));
                }));
    }

    @TestFactory
    Stream<DynamicTest> eachValueSurvivesBeingWrittenAndRead() {
        return VALUES.keySet().stream()
                .map(file -> dynamicTest(file, () -> {
                    Object value = VALUES.get(file);
                    Message message =
                            withFormatter(written(file.endsWith(".xml") ? XML : BINARY, value), Formatter.json());
                    assertSame(message.body(value.getClass()), value);
                }));
    }

    @TestFactory
    Stream<DynamicTest> whatIsWrittenHasTheSameBytesAsFromDotNet() {
        Stream<String> xml = Stream.of(
                "string-hello",
                "string-unicode",
                "string-empty",
                "int",
                "decimal",
                "guid",
                "bytes",
                "enum",
                "primitives",
                "datetime-kinds",
                "person",
                "nulls",
                "order-nested",
                "string-array",
                "person-list",
                "inheritance",
                "member-order");
        return Stream.concat(
                        xml.map(name -> "xml-" + name + ".xml"),
                        Stream.of("bin-string-unicode.bin", "bin-int.bin", "bin-bytes.bin"))
                .map(file -> dynamicTest(
                        file,
                        () -> assertThat(new String(
                                        written(file.endsWith(".xml") ? XML : BINARY, VALUES.get(file))
                                                .bodyBytes(),
                                        ISO_8859_1))
                                .isEqualTo(new String(sample(file).bodyBytes(), ISO_8859_1))));
    }

    @Test
    void subtypesAndCyclesKeepTheirIdentity() {
        for (String file : List.of("xml-inheritance.xml", "bin-inheritance.bin")) {
            Shelter shelter = sample(file).body(Shelter.class);
            assertThat(shelter.mascot()).isExactlyInstanceOf(Dog.class);
            assertThat(shelter.residents()[1]).isExactlyInstanceOf(Animal.class);
        }
        Node first = sample("bin-cycle.bin").body(Node.class);
        assertThat(first.next.next).isSameAs(first);
    }
}
