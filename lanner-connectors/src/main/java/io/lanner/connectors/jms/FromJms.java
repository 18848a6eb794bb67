package io.lanner.connectors.jms;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.connectors.Shift;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the provider's message into Lanner's. It is always recoverable, so that it suits any queue. */
final class FromJms {
    /** What the provider has added about its own handling, and would refuse or misread if it came back. */
    private static final Pattern PROVIDERS_OWN = Pattern.compile("JMSX(?!Group).*|_?_AMQ.*|JMS_(?!IBM_).*");

    private FromJms() {}

    static Message convert(jakarta.jms.Message received, Shift shift) throws JMSException, UnconvertibleException {
        try {
            MessageBuilder builder =
                    withBody(received, shift).priority(Mapping.priorityFromJms(received.getJMSPriority()));
            copyProperties(received, builder);
            if (received.getJMSCorrelationID() != null) {
                builder.correlationId(received.getJMSCorrelationID());
            }
            if (received.getJMSType() != null) {
                builder.header(Mapping.TYPE, received.getJMSType());
            }
            if (received.getJMSReplyTo() instanceof Queue replies) {
                builder.header(Mapping.REPLY_TO, replies.getQueueName());
            }
            long leftMs = Math.max(0, received.getJMSExpiration() - System.currentTimeMillis());
            if (received.getJMSExpiration() != 0 && leftMs <= Limits.TIMER_MS) {
                builder.timeToBeReceived(Duration.ofMillis(leftMs));
            }
            Message message =
                    builder.header(Shift.HEADER, shift.connector().name()).build();
            UnconvertibleException.checkSize(message.bodySize(), shift);
            return message;
        } catch (IllegalArgumentException | MessageQueueException | MessageFormatException e) {
            throw new UnconvertibleException(Texts.cut(String.valueOf(e.getMessage()), 300));
        }
    }

    private static MessageBuilder withBody(jakarta.jms.Message received, Shift shift)
            throws JMSException, UnconvertibleException {
        MessageBuilder builder = Message.builder();
        if (received instanceof TextMessage text) {
            return builder.body(Objects.requireNonNullElse(text.getText(), ""));
        } else if (received instanceof BytesMessage bytes) {
            UnconvertibleException.checkSize(bytes.getBodyLength(), shift);
            byte[] body = new byte[(int) bytes.getBodyLength()];
            bytes.readBytes(body);
            return builder.body(body);
        } else if (received instanceof MapMessage map) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            for (String name : namesIn(map.getMapNames())) {
                values.put(name, map.getObject(name));
            }
            return builder.body(TypedJson.write(values)).contentType(Mapping.MAP);
        } else if (received instanceof StreamMessage stream) {
            return builder.body(TypedJson.write(valuesOf(stream))).contentType(Mapping.STREAM);
        } else if (received instanceof ObjectMessage) {
            throw new UnconvertibleException(
                    "it is an ObjectMessage, and reading that would run its sender's choice of classes");
        }
        return builder;
    }

    private static List<@Nullable Object> valuesOf(StreamMessage stream) throws JMSException {
        List<@Nullable Object> values = new ArrayList<>();
        try {
            while (true) {
                values.add(stream.readObject());
            }
        } catch (MessageEOFException theOnlySignOfItsEnd) {
            return values;
        }
    }

    static List<String> propertyNamesOf(jakarta.jms.Message received) throws JMSException {
        List<String> names = namesIn(received.getPropertyNames());
        names.removeIf(name -> PROVIDERS_OWN.matcher(name).matches());
        return names;
    }

    private static List<String> namesIn(Enumeration<?> names) {
        List<String> sorted = new ArrayList<>();
        names.asIterator().forEachRemaining(name -> sorted.add(name.toString()));
        Collections.sort(sorted);
        return sorted;
    }

    private static void copyProperties(jakarta.jms.Message received, MessageBuilder builder) throws JMSException {
        List<String> types = new ArrayList<>();
        for (String name : propertyNamesOf(received)) {
            Object value = received.getObjectProperty(name);
            String text = value == null ? "" : Primitive.textOf(value);
            switch (name) {
                case Mapping.LABEL -> builder.label(text);
                case Mapping.CONTENT_TYPE -> builder.contentType(text);
                case Mapping.APP_SPECIFIC -> builder.appSpecific(Integer.parseInt(text));
                case Mapping.BODY_TYPE -> builder.bodyType(Integer.parseInt(text));
                case Mapping.EXTENSION -> builder.extension(Base64.getDecoder().decode(text));
                default -> {
                    String header = Mapping.headerFor(name);
                    builder.header(header, text);
                    if (value != null && !(value instanceof String)) {
                        types.add(Mapping.propertyFor(header) + "="
                                + Primitive.of(value).key());
                    }
                }
            }
        }
        if (!types.isEmpty()) {
            builder.header(Mapping.PROPERTY_TYPES, String.join(",", types));
        }
    }
}
