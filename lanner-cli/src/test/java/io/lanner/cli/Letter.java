package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;

/** What every interface can say of a message. */
record Letter(
        String bodyBase64,
        String contentType,
        String label,
        int priority,
        String correlationId,
        String responseQueue,
        Map<String, String> headers) {
    static final String TEXT = "text/plain";

    static Letter of(byte[] body, String contentType, int priority) {
        return new Letter(
                encode(body),
                contentType,
                "table 4, café ☕",
                priority,
                "cart-17/ü",
                "./private$/replies",
                Map.of("tenant", "北 & south=50%", "till", "7"));
    }

    static Letter of(String text) {
        return of(text.getBytes(UTF_8), TEXT, 7);
    }

    static Letter of(Message message) {
        return new Letter(
                encode(message.bodyBytes()),
                message.contentType(),
                message.label(),
                message.priority(),
                message.correlationId().orElse(null),
                message.responseQueue().orElse(null),
                message.headers());
    }

    static String encode(byte[] body) {
        return Base64.getEncoder().encodeToString(body);
    }

    byte[] body() {
        return Base64.getDecoder().decode(bodyBase64);
    }

    /** Without a long body, which would bury a failure's message. */
    @Override
    public String toString() {
        String body = bodyBase64.length() < 100 ? bodyBase64 : body().length + " bytes, hash " + bodyBase64.hashCode();
        return String.join(
                " | ",
                body,
                contentType,
                label,
                Integer.toString(priority),
                correlationId,
                responseQueue,
                String.valueOf(headers == null ? null : new TreeMap<>(headers)));
    }
}
