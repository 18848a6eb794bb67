package io.lanner.formats;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.formats.binary.BinaryArray;
import io.lanner.formats.binary.BinaryObject;
import io.lanner.fuzz.Subject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** .NET's bodies, with a subject for each type that the samples are read as. */
public final class FormatSubjects {
    private static final Class<?>[] LISTED = {Shop.State.class, Shop.Item.class, Shop.Rights.class};

    /** A binary body may hold millions of nulls for nothing. */
    private static final long FOR_NULLS = 256 << 20;

    private static final List<Object> VARIANTS = List.of(
            "héllo",
            'c',
            true,
            (byte) 1,
            (short) 2,
            3,
            4L,
            0.5f,
            0.25,
            new BigDecimal("1.5"),
            LocalDateTime.parse("2024-02-29T12:00:01"));

    private FormatSubjects() {}

    public static List<Subject> xml() {
        return byType(".xml", new XmlMessageFormatter(LISTED), 0);
    }

    public static List<Subject> binary() {
        List<Subject> subjects = new ArrayList<>();
        for (Subject subject : byType(".bin", new BinaryMessageFormatter(LISTED), BinaryMessageFormatter.BODY_TYPE)) {
            subjects.add(subject.allowing(FOR_NULLS));
        }
        subjects.add(tree(BinaryObject.class, "bin-order-nested.bin"));
        subjects.add(tree(BinaryArray.class, "bin-string-array.bin"));
        subjects.add(Subject.ofBytes("ActiveX", FormatSubjects::variant, FormatSubjects::variants));
        return subjects;
    }

    private static Subject tree(Class<?> type, String sample) {
        return Subject.ofBytes(
                        type.getSimpleName(),
                        body -> read(Bodies.BINARY, Bodies.binary(body), type) != null,
                        () -> Stream.of(Bodies.resource("samples/" + sample)))
                .allowing(FOR_NULLS);
    }

    private static List<Subject> byType(String ending, Formatter formatter, int bodyType) {
        Map<Class<?>, List<byte[]>> seeds = new TreeMap<>(Comparator.comparing(Class::getName));
        SamplesTest.values().forEach((file, value) -> {
            if (file.endsWith(ending)) {
                seeds.computeIfAbsent(value.getClass(), type -> new ArrayList<>())
                        .add(Bodies.resource("samples/" + file));
            }
        });
        for (PeerCases.Case each : PeerCases.all()) {
            if (each.file().endsWith(ending)) {
                seeds.computeIfAbsent(each.asked(), type -> new ArrayList<>())
                        .add(
                                each.sent() == null
                                        ? Bodies.resource("dotnet/" + each.file())
                                        : Bodies.written(formatter, each.sent()).bodyBytes());
            }
        }
        return seeds.entrySet().stream()
                .map(each -> Subject.ofBytes(
                        each.getKey().getTypeName(),
                        body -> roundTrips(formatter, Bodies.msmq(bodyType, body), each.getKey()),
                        each.getValue()::stream))
                .toList();
    }

    private static Stream<byte[]> variants() {
        return VARIANTS.stream().map(value -> {
            Message message = Bodies.written(Bodies.ACTIVE_X, value);
            byte[] body = message.bodyBytes();
            return ByteBuffer.allocate(3 + body.length)
                    .put((byte) VARIANTS.indexOf(value))
                    .putShort((short) message.bodyType())
                    .put(body)
                    .array();
        });
    }

    /** A byte for the type that is asked for, two for the body type, and the body. */
    private static boolean variant(byte[] input) throws IOException {
        if (input.length < 3) {
            return false;
        }
        List<Class<?>> others = List.of(Object.class, char[].class, byte[].class, Instant.class, UUID.class);
        int asked = (input[0] & 0xFF) % (VARIANTS.size() + others.size());
        return roundTrips(
                Bodies.ACTIVE_X,
                Bodies.msmq(ByteBuffer.wrap(input).getChar(1), Arrays.copyOfRange(input, 3, input.length)),
                asked < VARIANTS.size() ? VARIANTS.get(asked).getClass() : others.get(asked - VARIANTS.size()));
    }

    private static boolean roundTrips(Formatter formatter, Message message, Class<?> type) throws IOException {
        Object value = read(formatter, message, type);
        if (value == null) {
            return false;
        }
        Message written;
        try {
            written = write(formatter, value);
        } catch (MessageQueueException e) {
            // More can be read than written, such as a list whose items say nothing of its type.
            refused(e);
            return true;
        }
        // Few of the samples' types have an equals, so values are compared by what they are written as.
        same(
                written.bodyBytes(),
                write(formatter, formatter.read(written, type)).bodyBytes());
        return true;
    }

    /** Not through the message, which would turn any exception into a refusal. Null if refused. */
    private static Object read(Formatter formatter, Message message, Class<?> type) throws IOException {
        for (char c : ReadableBody.of(message).orElse("").toCharArray()) {
            claim(!Character.isISOControl(c) || c == '\n' || c == '\t', "what is shown is safe for a terminal");
        }
        formatter.canRead(message, type);
        formatter.recognizes(message, type);
        try {
            return formatter.read(message, type);
        } catch (MessageQueueException e) {
            same(ErrorCode.FORMATTER_FAILED, e.code());
            refused(e);
            return null;
        }
    }

    private static Message write(Formatter formatter, Object value) throws IOException {
        var body = new ByteArrayOutputStream();
        int bodyType = formatter.write(value, body);
        return Bodies.msmq(bodyType, body.toByteArray());
    }
}
