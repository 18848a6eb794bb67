package io.lanner.connectors.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.connectors.Bodies;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.core.Texts;
import io.lanner.gateway.json.Values;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Turns a message into the provider's. */
final class ToJms {
    private static final Pattern TEXT =
            Pattern.compile("(?i)(text/[^;]*|application/([^;]*\\+)?(json|xml))(\\s*;\\s*charset=\"?utf-8\"?)?");

    private ToJms() {}

    static jakarta.jms.Message convert(Message message, Session session) throws JMSException, UnconvertibleException {
        try {
            jakarta.jms.Message converted = withBody(message, session);
            setProperties(message, converted);
            setHeaders(message.headers(), converted, session);
            return converted;
        } catch (IllegalArgumentException
                | JacksonException
                | MessageFormatException
                | MessageFormatRuntimeException e) {
            throw new UnconvertibleException(Texts.shown(Texts.cut(String.valueOf(e.getMessage()), 300)));
        }
    }

    private static jakarta.jms.Message withBody(Message message, Session session) throws JMSException {
        byte[] body = message.bodyBytes();
        if (message.contentType().equals(Mapping.MAP)) {
            MapMessage map = session.createMapMessage();
            for (Map.Entry<String, JsonNode> entry : TypedJson.read(body, true).properties()) {
                map.setObject(entry.getKey(), TypedJson.valueOf(entry.getValue()));
            }
            return map;
        } else if (message.contentType().equals(Mapping.STREAM)) {
            StreamMessage stream = session.createStreamMessage();
            for (JsonNode value : TypedJson.read(body, false)) {
                stream.writeObject(TypedJson.valueOf(value));
            }
            return stream;
        }
        Optional<String> text =
                TEXT.matcher(message.contentType()).matches() ? Bodies.textIn(body, UTF_8) : Optional.empty();
        if (text.isPresent()) {
            return session.createTextMessage(text.get());
        }
        BytesMessage bytes = session.createBytesMessage();
        bytes.writeBytes(body);
        return bytes;
    }

    private static void setProperties(Message message, jakarta.jms.Message converted) throws JMSException {
        converted.setStringProperty(Mapping.ID, message.id().toString());
        setText(Mapping.LABEL, message.label(), converted);
        setText(Mapping.CONTENT_TYPE, message.contentType(), converted);
        setText(Mapping.EXTENSION, Base64.getEncoder().encodeToString(message.extension()), converted);
        setText(Mapping.RESPONSE_QUEUE, message.responseQueue().orElse(""), converted);
        if (message.appSpecific() != 0) {
            converted.setIntProperty(Mapping.APP_SPECIFIC, message.appSpecific());
        }
        if (message.bodyType() != 0) {
            converted.setIntProperty(Mapping.BODY_TYPE, message.bodyType());
        }
        if (message.correlationId().isPresent()) {
            converted.setJMSCorrelationID(message.correlationId().get());
        }
    }

    private static Queue queueNamed(String name, Session session) throws JMSException {
        try {
            return session.createQueue(name);
        } catch (JMSException e) {
            if (e.getCause() != null
                    || e.getLinkedException() != null
                    || e instanceof jakarta.jms.IllegalStateException) {
                throw e; // The connection is at fault, and not the name.
            }
            throw new IllegalArgumentException(Mapping.REPLY_TO + ": " + e.getMessage(), e);
        }
    }

    private static void setText(String name, String value, jakarta.jms.Message converted) throws JMSException {
        if (!value.isEmpty()) {
            converted.setStringProperty(name, value);
        }
    }

    private static void setHeaders(Map<String, String> headers, jakarta.jms.Message converted, Session session)
            throws JMSException {
        Map<String, Primitive> types = new HashMap<>();
        for (String pair : headers.containsKey(Mapping.PROPERTY_TYPES)
                ? headers.get(Mapping.PROPERTY_TYPES).split(",", -1)
                : new String[0]) {
            types.put(
                    Values.pair(pair).getKey(),
                    Primitive.named(Values.pair(pair).getValue()));
        }
        for (Map.Entry<String, String> header : headers.entrySet()) {
            String name = Mapping.propertyFor(header.getKey());
            switch (header.getKey()) {
                case Mapping.PROPERTY_TYPES -> {}
                case Mapping.TYPE -> converted.setJMSType(header.getValue());
                case Mapping.REPLY_TO -> converted.setJMSReplyTo(queueNamed(header.getValue(), session));
                default ->
                    converted.setObjectProperty(
                            name, types.getOrDefault(name, Primitive.STRING).parse(header.getValue()));
            }
        }
    }
}
