package io.lanner.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;

/** Makes messages as MSMQ would deliver them, and checks refusals. */
final class Bodies {
    static final XmlMessageFormatter XML = new XmlMessageFormatter();
    static final BinaryMessageFormatter BINARY = new BinaryMessageFormatter();
    static final ActiveXMessageFormatter ACTIVE_X = new ActiveXMessageFormatter();

    private Bodies() {}

    static Message msmq(int bodyType, byte[] body) {
        return Message.builder().body(body).bodyType(bodyType).build();
    }

    static Message xml(String text) {
        return msmq(0, text.getBytes(UTF_8));
    }

    static Message binary(byte[] body) {
        return msmq(BinaryMessageFormatter.BODY_TYPE, body);
    }

    static Message written(Formatter formatter, Object value) {
        return Message.builder().formatter(formatter).body(value).build();
    }

    static Message withFormatter(Message message, Formatter formatter) {
        return message.toBuilder().formatter(formatter).build();
    }

    static Message sample(String file) {
        return msmq(file.endsWith(".bin") ? BinaryMessageFormatter.BODY_TYPE : 0, resource("samples/" + file));
    }

    static byte[] resource(String name) {
        try (InputStream in = Bodies.class.getResourceAsStream("/" + name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Field by field, with the types and a decimal's scale. */
    static void assertSame(Object actual, Object expected) {
        assertThat(new Object[] {actual})
                .usingRecursiveComparison()
                .withComparatorForType(Float::compare, Float.class)
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(new Object[] {expected});
        if (!(expected instanceof Collection)) {
            assertThat(actual).hasSameClassAs(expected);
        }
    }

    static void assertRefused(Message message, Class<?> type, String cause) {
        assertRefused(() -> message.body(type), cause);
    }

    /** Bodies under test hold the word "secret" wherever an error might quote them. */
    static void assertRefused(Runnable call, String cause) {
        assertThatThrownBy(call::run).isInstanceOfSatisfying(MessageQueueException.class, e -> {
            assertThat(e.code()).isEqualTo(ErrorCode.FORMATTER_FAILED);
            assertThat(e.getMessage()).contains(cause).doesNotContain("\n").doesNotContainIgnoringCase("secret");
        });
    }
}
