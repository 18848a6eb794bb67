package io.lanner.http;

import io.lanner.client.Keys;
import io.lanner.core.MessageId;
import io.lanner.gateway.Work;
import io.lanner.gateway.json.Values;
import org.jspecify.annotations.Nullable;

/**
 * What makes a request safe to repeat.
 *
 * @param sequence which use of the key this is. A queue keeps only the latest, so one key can serve a sender for life
 */
record IdempotencyKey(String text, long sequence) {
    private static final String SEQUENCE = "Idempotency-Sequence";

    static @Nullable IdempotencyKey of(Exchange exchange) {
        String text = exchange.request.getHeader("Idempotency-Key");
        String sequence = exchange.request.getHeader(SEQUENCE);
        if (text == null) {
            if (sequence != null) {
                throw Problem.invalid(SEQUENCE + " needs an Idempotency-Key");
            }
            return null;
        }
        String unused = Keys.ofMessage(text); // Refuses a bad one before the body has been read.
        try {
            return new IdempotencyKey(text, sequence == null ? 1 : Values.count(sequence));
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("the header " + SEQUENCE + ": " + e.getMessage());
        }
    }

    void guard(Work work, String path, MessageId first) {
        work.onlyOnce(path, text, sequence, first);
    }
}
