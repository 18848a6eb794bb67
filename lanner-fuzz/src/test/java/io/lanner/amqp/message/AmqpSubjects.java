package io.lanner.amqp.message;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.same;
import static io.lanner.fuzz.Received.found;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.fuzz.Subject;
import io.lanner.gateway.Found;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.DeliveryAnnotations;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.transactions.Discharge;

/** AMQP's messages and selectors. A refusal may quote the client, so it need not be one line. */
public final class AmqpSubjects {
    private static final Codec CODEC = new Codec();
    private static final UUID ID = new UUID(1, 2);
    private static final MessageSelector SELECTOR =
            new MessageSelector("JMSMessageID = 'a' OR JMSCorrelationID LIKE '%b' OR JMSPriority > size");
    private static final Found SELECTED = found(
            Message.builder()
                    .label("order")
                    .correlationId("c")
                    .header("colour", "a".repeat(60))
                    .header("size", "7")
                    .build(),
            Bytes.EMPTY,
            0);

    private record Parts(Message message, Bytes payload) {
        byte[] original() {
            return GatewayAccess.originalOf(message).toArray();
        }
    }

    private AmqpSubjects() {}

    public static List<Subject> all() {
        return List.of(
                Subject.ofBytes("Dissector", AmqpSubjects::message, AmqpSubjects::messages),
                Subject.ofBytes(
                        "Original",
                        AmqpSubjects::original,
                        () -> messages()
                                .map(message -> dissect(message, message.length))
                                .map(parts -> new Encoder(256)
                                        .putByte(parts.payload().length())
                                        .putRaw(Bytes.of(parts.original()))
                                        .bytes()
                                        .toArray())),
                Subject.ofBytes(
                        "SectionHead",
                        AmqpSubjects::body,
                        () -> Stream.of(
                                        new AmqpValue<>(Map.of("a", 1)),
                                        new AmqpValue<>(new Discharge().setTxnId(new Binary(new byte[] {1}))))
                                .map(value -> CODEC.encode(value).toArray())),
                Subject.ofText(
                        "MessageSelector",
                        AmqpSubjects::selector,
                        "JMSCorrelationID = 'c'",
                        "/*'*/ colour LIKE '%a%a%a%a%b' /*'*/",
                        "colour NOT LIKE '%a_!%''' ESCAPE '!' AND \"size\" IN ('7', '8')",
                        "NOT (JMSPriority BETWEEN 1 AND -2 * (0x3 + 1.5e1) / 4) OR JMSType IS NOT NULL",
                        "((JMSTimestamp >= 5L) /* a */ AND JMSMessageID <> 'b') -- c\n OR TRUE"),
                Subject.ofText("Likes", AmqpSubjects::like, "!\n%a_!%b%'\nxa🚀%bc'", "\n%%a\naa"));
    }

    private static Stream<byte[]> messages() {
        Map<Symbol, Object> annotations = Map.of(
                Annotations.APP_SPECIFIC,
                1,
                Annotations.BODY_TYPE,
                2L,
                Annotations.EXTENSION,
                new Binary(new byte[] {3}),
                Annotations.DELIVERY_DELAY,
                4);
        Properties properties = new Properties()
                .setMessageId(ID)
                .setCorrelationId(UnsignedLong.valueOf(5))
                .setTo("orders")
                .setReplyTo("answers")
                .setSubject("order")
                .setContentType("text/xml");
        Data data = new Data(new byte[] {1, 2, 3});
        return Stream.of(
                        CODEC.encode(data),
                        CODEC.encode(
                                new Header()
                                        .setDurable(true)
                                        .setPriority((byte) 9)
                                        .setTimeToLive(5000),
                                new DeliveryAnnotations(Map.of(Symbol.valueOf("x"), 'y')),
                                new MessageAnnotations(annotations),
                                properties,
                                new ApplicationProperties(
                                        Map.of("size", 1.5, "list", List.of("a"), "all", new int[] {1})),
                                data,
                                data,
                                new Footer(Map.of(Symbol.valueOf("z"), true))),
                        CODEC.encode(new Properties().setAbsoluteExpiryTime(1000), new AmqpValue<>("text")),
                        CODEC.encode(
                                new MessageAnnotations(Map.of(Annotations.DELIVERY_TIME, 1L)), new AmqpValue<>(null)),
                        CODEC.encode(new AmqpSequence<>(List.of(1, "a")), new AmqpSequence<>(List.of(ID))),
                        Bytes.of(HexFormat.of().parseHex("00a310616d71703a646174613a62696e617279b00000000161")),
                        Bytes.of(HexFormat.of().parseHex("0080000000000000007700a30161a10162")))
                .map(Bytes::toArray);
    }

    /** Null if it is refused. */
    private static Parts dissect(byte[] input, int pieceBytes) {
        Encoder payload = new Encoder(64);
        Dissector dissector = new Dissector(CODEC, payload::putRaw);
        try {
            for (int at = 0; at < input.length; at += pieceBytes) {
                dissector.write(new Bytes(input, at, Math.min(pieceBytes, input.length - at)));
            }
            return new Parts(dissector.finish(), payload.bytes());
        } catch (MessageQueueException e) {
            return null;
        }
    }

    private static boolean message(byte[] input) {
        Parts whole = dissect(input, input.length);
        Parts pieced = dissect(input, 1 + input.length / 50);
        same(whole == null, pieced == null);
        if (whole == null) {
            return false;
        }
        same(whole.original(), pieced.original());
        same(whole.payload().toArray(), pieced.payload().toArray());
        for (int deliveries = 0; deliveries < 2; deliveries++) {
            Found found;
            try {
                found = found(whole.message(), whole.payload(), deliveries);
            } catch (MessageQueueException tooLarge) {
                return false;
            }
            SELECTOR.test(found);
            byte[] sent = assemble(found);
            Parts again = dissect(sent, sent.length);
            if (sent.length > 0) { // All that came may have been meant for this hop.
                claim(again != null, "what is delivered is a message");
                same(whole.payload().toArray(), again.payload().toArray());
                // Lanner's own annotations and properties make it rewrite the annotations.
                boolean own = new String(input, ISO_8859_1).contains("lanner");
                if (deliveries == 0 && found.message().timeToBeReceived().isEmpty() && !own) {
                    same(whole.original(), again.original());
                }
            }
        }
        return true;
    }

    /** A byte for the body's length, and what any of Lanner's own clients could store as the original. */
    private static boolean original(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        Message message = GatewayAccess.build(Message.builder(), new Bytes(input, 1, input.length - 1));
        Found found = found(message, Bytes.of(new byte[input[0] & 0xFF]), 1);
        Original original = Original.of(found);
        if (original != null) {
            byte[] encoded = original.encode().toArray();
            same(Arrays.copyOfRange(input, 1, 1 + encoded.length), encoded);
            original.annotated(Map.of(Annotations.REASON, "why"), CODEC);
            original.withoutExpiry(CODEC);
        }
        SELECTOR.test(found);
        try {
            assemble(found);
        } catch (MessageQueueException e) {
            return false;
        }
        return original != null;
    }

    /** As a body that claims to be in AMQP's encoding, and as a message to the coordinator. */
    private static boolean body(byte[] input) {
        byte[] sent =
                assemble(found(Message.builder().contentType(ToLanner.SECTIONS).build(), Bytes.of(input), 0));
        same(input, Arrays.copyOfRange(sent, sent.length - input.length, sent.length));
        try {
            return CODEC.valueIn(Bytes.of(input)) != null;
        } catch (MessageQueueException e) {
            return false;
        }
    }

    private static byte[] assemble(Found found) {
        Assembler assembler = new Assembler(found, CODEC);
        byte[] sent = assembler.add(found.body()).toArray();
        same(assembler.length(), (long) sent.length);
        return sent;
    }

    private static boolean selector(String text) {
        MessageSelector selector;
        try {
            selector = new MessageSelector(text);
        } catch (MessageQueueException e) {
            return false;
        }
        boolean passes = selector.test(SELECTED);
        selector.correlationId().ifPresent(id -> same(id.equals("c"), passes));
        return true;
    }

    /** Three lines: the escape character if any, the pattern, and a text to match. */
    private static boolean like(String input) {
        String[] lines = input.split("\n", 3);
        if (lines.length < 3 || lines[0].codePoints().count() > 1 || lines[1].length() > 2000) {
            return false;
        }
        Likes likes = new Likes();
        String replaced = likes.replaceIn(
                "a LIKE " + quoted(lines[1]) + (lines[0].isEmpty() ? "" : " ESCAPE " + quoted(lines[0])));
        Likes.Like like = likes.named(replaced.substring(1, replaced.length() - 1));
        int escape = lines[0].isEmpty() ? -1 : lines[0].codePointAt(0);
        Boolean matched = like.test(lines[2]);
        // A client's text comes as UTF-8, so it never holds half of a character.
        if (input.codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            same(
                    matches(
                            lines[1].codePoints().toArray(),
                            escape,
                            lines[2].codePoints().toArray()),
                    matched);
        }
        return true;
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The plain way: which starts of the text does each start of the pattern match? */
    private static boolean matches(int[] pattern, int escape, int[] text) {
        boolean[] matched = new boolean[text.length + 1];
        matched[0] = true;
        for (int at = 0; at < pattern.length; ) {
            boolean escaped = pattern[at] == escape && at + 1 < pattern.length;
            int next = pattern[escaped ? at + 1 : at];
            at += escaped ? 2 : 1;
            if (next == '%' && !escaped) {
                for (int i = 1; i <= text.length; i++) {
                    matched[i] |= matched[i - 1];
                }
            } else {
                for (int i = text.length; i > 0; i--) {
                    matched[i] = matched[i - 1] && (text[i - 1] == next || (next == '_' && !escaped));
                }
                matched[0] = false;
            }
        }
        return matched[text.length];
    }
}
