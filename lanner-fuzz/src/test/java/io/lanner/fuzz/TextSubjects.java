package io.lanner.fuzz;

import static io.lanner.fuzz.Claims.claim;
import static io.lanner.fuzz.Claims.refused;
import static io.lanner.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Token;
import io.lanner.gateway.json.Sizes;
import io.lanner.gateway.json.Values;
import io.lanner.trigger.Condition;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** What people type: the values of options and settings, triggers' conditions and invitations. */
final class TextSubjects {
    private static final String TOKEN_PREFIX = "lanner1_";
    private static final Token TOKEN =
            new Token(Token.digest(Bytes.EMPTY), new UUID(1, 2), List.of("store-7:18010", "[::1]:1"));
    private static final Message MESSAGE = Received.found(
                    Message.builder().label("refund").header("a", "b").build(), Bytes.of("a refund".getBytes(UTF_8)), 0)
            .message();

    private TextSubjects() {}

    static List<Subject> all() {
        return List.of(
                value("number", text -> Values.number(text, -5, 1L << 40), String::valueOf, " 17", "-5"),
                value(
                        "duration",
                        Values::duration,
                        Values::format,
                        "0",
                        "1.5 S",
                        "500ms",
                        "2m",
                        "1h",
                        "999999999d",
                        "12.00000001d"),
                value("pair", Values::pair, String::valueOf, "a=b=c"),
                value("GUID", Values::guid, String::valueOf, TOKEN.secret().toString()),
                value(
                        "acknowledgments",
                        Values::acknowledgeTypes,
                        types -> types.stream().map(Enum::name).collect(Collectors.joining(",")),
                        "all",
                        "Full_Receive, negative-arrival"),
                value("size", Sizes::parseQuota, String::valueOf, "4096", "64K", "1.5 GiB", "none"),
                Subject.ofText(
                        "Condition",
                        TextSubjects::condition,
                        "label contains refund",
                        "body lacks \" a \"",
                        "priority >= 5",
                        "app-specific!=-1",
                        "Header:a == b",
                        "source = hub"),
                Subject.ofText("Token", TextSubjects::token, TOKEN.text(), " " + TOKEN.text() + "\n"),
                Subject.ofBytes("Token's content", content -> token(sealed(content)), () -> {
                    byte[] bytes = Base64.getUrlDecoder().decode(TOKEN.text().substring(TOKEN_PREFIX.length()));
                    return Stream.of(Arrays.copyOf(bytes, bytes.length - Integer.BYTES));
                }));
    }

    /** These refuse with an {@link IllegalArgumentException} that quotes the text, whatever it holds. */
    private static <T> Subject value(
            String name, Function<String, T> parse, Function<T, String> format, String... seeds) {
        return Subject.ofText(
                name,
                text -> {
                    T value;
                    try {
                        value = parse.apply(text);
                    } catch (IllegalArgumentException e) {
                        claim(e.getClass() == IllegalArgumentException.class, "the refusal is in Lanner's words");
                        return false;
                    }
                    same(value, parse.apply(format.apply(value)));
                    return true;
                },
                seeds);
    }

    private static boolean condition(String text) {
        Condition condition;
        try {
            condition = Condition.parse(text);
        } catch (MessageQueueException e) {
            return refused(e);
        }
        Condition again = Condition.parse(condition.toString());
        same(condition, again);
        same(condition.test(MESSAGE), again.test(MESSAGE));
        return true;
    }

    private static boolean token(String text) {
        Token token;
        try {
            token = Token.parse(text);
        } catch (MessageQueueException e) {
            return refused(e);
        }
        same(token, Token.parse(token.text()));
        List<String> addresses;
        try {
            addresses = Addresses.standard(token.addresses());
        } catch (MessageQueueException e) {
            return refused(e);
        }
        same(addresses, Addresses.standard(addresses));
        return true;
    }

    private static String sealed(byte[] content) {
        CRC32C crc = new CRC32C();
        crc.update(content);
        ByteBuffer bytes =
                ByteBuffer.allocate(content.length + Integer.BYTES).put(content).putInt((int) crc.getValue());
        return TOKEN_PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }
}
