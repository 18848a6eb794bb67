package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protection;

/** Refuses a message of which MSMQ would lose a part. */
final class ForeignLimits {
    /** MSMQ's 4 MiB, less room for its headers. */
    static final int MESSAGE_BYTES = (4 << 20) - 4096;

    private ForeignLimits() {}

    static void check(Envelope message) {
        Properties properties = Properties.decode(message.properties());
        if (message.size() > MESSAGE_BYTES) {
            throw new MessageQueueException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "MSMQ takes messages of up to " + MESSAGE_BYTES + " bytes, and this has " + message.size());
        } else if (!properties.headers().isEmpty()) {
            throw lacks("headers; put them in the body or the extension");
        } else if (!properties.correlationId().isEmpty() && !MessageId.looksLikeOne(properties.correlationId())) {
            throw lacks("a correlation id that is not a message's id");
        } else if (message.terms().delayMs() > 0) {
            throw lacks("a delay");
        } else if (message.terms().protection() != Protection.NONE) {
            throw lacks("Lanner's signatures and encryption; send it plain, over HTTPS");
        }
    }

    private static MessageQueueException lacks(String what) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, "MSMQ has no place for " + what);
    }
}
