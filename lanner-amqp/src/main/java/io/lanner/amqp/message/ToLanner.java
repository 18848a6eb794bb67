package io.lanner.amqp.message;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.wire.Envelope;
import java.lang.reflect.Array;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.jspecify.annotations.Nullable;

/** Gives an AMQP message the Lanner properties that mean the same. What has none survives in its {@link Original}. */
final class ToLanner {
    static final String TEXT = "text/plain";

    /** Of a body that is still in AMQP's encoding, such as a map. */
    static final String SECTIONS = "application/vnd.lanner.amqp-sections";

    /** Application properties, since those are what every client can set. */
    static final String SIGN = "lanner_sign";

    static final String ENCRYPT = "lanner_encrypt";

    static final String TRACE = "lanner_trace";

    /** A message that was made this near to now has come straight from its sender. */
    private static final long FRESH_MS = 10_000;

    private ToLanner() {}

    /** Anything but false asks for it, so that a slip in the value sends nothing in the clear. */
    static boolean asks(Sections sections, String property) {
        Object value = sections.application.get(property);
        return value != null && !value.toString().equalsIgnoreCase("false");
    }

    static MessageBuilder builder(Sections sections, @Nullable SectionHead body) {
        Properties properties = sections.properties;
        MessageBuilder builder =
                Message.builder().priority(priority(sections.header)).contentType(contentType(properties, body));
        String subject = properties.getSubject();
        if (subject != null) {
            builder.label(Texts.cut(subject, Limits.MESSAGE_LABEL_CHARS));
        }
        if (properties.getCorrelationId() != null) {
            builder.correlationId(text(properties.getCorrelationId()));
        }
        if (properties.getReplyTo() != null) {
            replyTo(builder, properties.getReplyTo());
        }
        sections.application.forEach((name, value) -> {
            if (name != null && value != null) {
                builder.header(name, text(value));
            }
        });
        builder.useAuthentication(asks(sections, SIGN))
                .useEncryption(asks(sections, ENCRYPT))
                .useTracing(asks(sections, TRACE));
        setTimers(builder, sections);
        Map<Symbol, Object> annotations = sections.annotations;
        if (annotations.get(Annotations.APP_SPECIFIC) instanceof Number number) {
            builder.appSpecific(number.intValue());
        }
        if (annotations.get(Annotations.BODY_TYPE) instanceof Number number) {
            builder.bodyType(number.intValue());
        }
        if (annotations.get(Annotations.EXTENSION) instanceof Binary bytes) {
            builder.extension(bytes.asByteArray());
        }
        return builder;
    }

    /** Clients leave their default of 4 out, and it must not overtake Lanner's default. */
    static int priority(Header header) {
        return header.hasPriority()
                ? Math.min(header.getPriority() & 0xFF, Envelope.MAX_PRIORITY)
                : Message.DEFAULT_PRIORITY;
    }

    static String text(Object value) {
        if (value instanceof Binary bytes) {
            return HexFormat.of().formatHex(bytes.asByteArray());
        }
        return value.getClass().isArray()
                ? IntStream.range(0, Array.getLength(value))
                        .mapToObj(index -> Array.get(value, index))
                        .toList()
                        .toString()
                : value.toString();
    }

    private static String contentType(Properties properties, @Nullable SectionHead body) {
        if (body != null && !body.isPlain()) {
            return SECTIONS;
        }
        return Objects.requireNonNullElse(properties.getContentType(), body != null && body.isText() ? TEXT : "");
    }

    private static void replyTo(MessageBuilder builder, String address) {
        try {
            builder.responseQueue(address);
        } catch (MessageQueueException anotherBrokers) {
            // An AMQP receiver still gets it.
        }
    }

    /** AMQP's time to live counts from the send, and Lanner's from the end of the delay. */
    private static void setTimers(MessageBuilder builder, Sections sections) {
        long nowMs = System.currentTimeMillis();
        long delayMs = 0;
        if (sections.annotations.get(Annotations.DELIVERY_TIME) instanceof Number atMs) {
            // Counted from now, one sender's equal delays would differ by their time on the way, and its messages would
            // change places.
            long createdMs = sections.properties.getCreationTime();
            long fromMs = createdMs > nowMs - FRESH_MS && createdMs < nowMs + FRESH_MS ? createdMs : nowMs;
            delayMs = Math.max(fromMs, atMs.longValue()) - fromMs;
        } else if (sections.annotations.get(Annotations.DELIVERY_DELAY) instanceof Number ms) {
            delayMs = Math.max(0, ms.longValue());
        }
        builder.delay(Duration.ofMillis(delayMs));
        // Some clients write a zero where they mean no limit.
        long expiryMs = sections.properties.getAbsoluteExpiryTime();
        boolean hasTtl = sections.header.hasTimeToLive() && sections.header.getTimeToLive() > 0;
        if (hasTtl || expiryMs > 0) {
            long liveMs = hasTtl ? sections.header.getTimeToLive() : expiryMs - nowMs;
            builder.timeToBeReceived(Duration.ofMillis(Math.max(0, liveMs - delayMs)));
        }
    }
}
