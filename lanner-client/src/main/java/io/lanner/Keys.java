package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;

/** Keeps the two uses of idempotency keys apart, since their marks mean different things. */
final class Keys {
    private Keys() {}

    static String ofMessage(String key) {
        return "m" + checked(key);
    }

    static String ofPosition(String key) {
        return "p" + checked(key);
    }

    private static String checked(String key) {
        // An unset shell variable would otherwise make every send after the first a duplicate.
        if (key.isBlank()) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "an idempotency key cannot be blank");
        }
        return Limits.checkLength(
                key, Limits.IDEMPOTENCY_KEY_CHARS, "the idempotency key", ErrorCode.INVALID_PARAMETER);
    }
}
