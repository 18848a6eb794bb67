package io.lanner.core.wire;

import io.lanner.core.MessageId;
import java.util.UUID;

/** The hashes by which a message is found: its id's in the upper half of a long, and its correlation id's below. They are stored. */
public final class MessageKeys {
    /** Stands for no correlation id. No hash has this value. */
    public static final int NONE = 0;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int LOWER_CASE = 0x20;
    private static final int GUID_CHARS = 36;

    private MessageKeys() {}

    public static long of(Envelope message) {
        Bytes correlationId = Properties.correlationIdIn(message.properties());
        int correlation = correlationId.length() == 0 ? NONE : hash(correlationId);
        return ((long) hash(message.id()) << Integer.SIZE) | Integer.toUnsignedLong(correlation);
    }

    public static int idHash(long keys) {
        return (int) (keys >>> Integer.SIZE);
    }

    public static int correlationHash(long keys) {
        return (int) keys;
    }

    static int hash(MessageId id) {
        UUID incarnation = id.incarnation();
        return finish(
                mix(mix(incarnation.getMostSignificantBits()) + incarnation.getLeastSignificantBits()) + id.counter());
    }

    /** The same for either case of what may be a message id. */
    static int hash(Bytes text) {
        byte[] bytes = text.array();
        int fold = text.length() > GUID_CHARS && bytes[text.offset() + GUID_CHARS] == '\\' ? LOWER_CASE : 0;
        long hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash + (bytes[text.offset() + i] | fold) + 1);
        }
        return finish(hash);
    }

    private static long mix(long value) {
        long product = value * MULTIPLIER;
        return product ^ (product >>> Integer.SIZE);
    }

    private static int finish(long value) {
        int hash = (int) mix(mix(value));
        return hash == NONE ? 1 : hash;
    }
}
