package io.lanner.component;

import io.lanner.Message;
import io.lanner.PoisonMessageException;
import io.lanner.core.ByteSizes;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;

/**
 * One recorder's calls as a message's body: a JSON array of the component's name, and then for each call an array of the
 * method's name and its arguments.
 */
final class CallLog {
    static final String CONTENT_TYPE = "application/vnd.lanner.calls+json";

    static final JsonMapper MAPPER = ArgumentMapper.create();

    /** The player holds all of a message's calls at once. */
    static final int MOST_BYTES = 16 << 20;

    /** A call that is ready to be made. */
    record Call(QueuedComponent.Operation operation, List<@Nullable Object> arguments) {}

    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final String component;
    private boolean finished;

    CallLog(String component) {
        this.component = component;
    }

    /** It reads the arguments back, so that the caller and not the player learns of one that cannot be. */
    void add(QueuedComponent.Operation operation, Object[] arguments) {
        ByteArrayOutputStream call = new ByteArrayOutputStream();
        try {
            try (JsonGenerator json = MAPPER.createGenerator(call)) {
                json.writeStartArray().writeString(operation.name());
                for (int i = 0; i < arguments.length; i++) {
                    MAPPER.writeValue(
                            json,
                            ArgumentMapper.whole(
                                    arguments[i], operation.parameters().get(i)));
                }
                json.writeEndArray();
            }
            try (JsonParser json = MAPPER.createParser(call.toByteArray())) {
                json.nextToken();
                readCall(json, Map.of(operation.name(), operation));
            }
        } catch (JacksonException | PoisonMessageException e) {
            throw new MessageQueueException(
                    ErrorCode.FORMATTER_FAILED,
                    "an argument of " + operation.name() + " cannot be written as JSON and read back",
                    e);
        }
        if (body.size() + call.size() > MOST_BYTES - Limits.PROPERTY_BYTES) {
            throw new MessageQueueException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "one recorder's calls are limited to " + ByteSizes.format(MOST_BYTES) + "; use several");
        }
        if (body.size() == 0) {
            body.write('[');
            body.writeBytes(MAPPER.writeValueAsBytes(component));
        }
        body.write(',');
        body.writeBytes(call.toByteArray());
    }

    /** Empty if there was no call. */
    Optional<byte[]> finish() {
        finished = true;
        if (body.size() == 0) {
            return Optional.empty();
        }
        body.write(']');
        return Optional.of(body.toByteArray());
    }

    boolean isFinished() {
        return finished;
    }

    /** Empty unless it holds calls. */
    static Optional<String> componentOf(Message message) {
        try (JsonParser json = open(message)) {
            return Optional.of(json.getString());
        } catch (JacksonException | PoisonMessageException e) {
            return Optional.empty();
        }
    }

    /** All of them, so that none is made if any cannot be. */
    static List<Call> read(Message message, QueuedComponent<?> component) {
        try (JsonParser json = open(message)) {
            List<Call> calls = new ArrayList<>();
            while (json.nextToken() == JsonToken.START_ARRAY) {
                calls.add(readCall(json, component.byName));
            }
            require(
                    json.currentToken() == JsonToken.END_ARRAY && json.nextToken() == null,
                    "it holds something that is not a call");
            return calls;
        } catch (JacksonException e) {
            throw new PoisonMessageException("its calls do not fit the methods of " + component.name, e);
        }
    }

    /** With the parser on the component's name. */
    private static JsonParser open(Message message) {
        require(
                message.contentType().equals(CONTENT_TYPE) && message.bodySize() <= MOST_BYTES,
                "it holds no recorded calls");
        JsonParser json = MAPPER.createParser(message.bodyBytes());
        require(
                json.nextToken() == JsonToken.START_ARRAY && json.nextToken() == JsonToken.VALUE_STRING,
                "it names no component");
        return json;
    }

    private static Call readCall(JsonParser json, Map<String, QueuedComponent.Operation> operations) {
        QueuedComponent.Operation operation =
                json.nextToken() == JsonToken.VALUE_STRING ? operations.get(json.getString()) : null;
        if (operation == null) {
            throw new PoisonMessageException("it calls a method that the component does not have");
        }
        List<@Nullable Object> arguments = new ArrayList<>();
        for (JavaType parameter : operation.parameters()) {
            require(json.nextToken() != JsonToken.END_ARRAY, "a call has too few arguments");
            arguments.add(MAPPER.readValue(json, parameter));
        }
        require(json.nextToken() == JsonToken.END_ARRAY, "a call has too many arguments");
        return new Call(operation, arguments);
    }

    private static void require(boolean condition, String reason) {
        if (!condition) {
            throw new PoisonMessageException(reason);
        }
    }
}
