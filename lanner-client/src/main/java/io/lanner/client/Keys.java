package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import java.util.UUID;

/** Keeps the two uses of idempotency keys apart, since their marks mean different things. */
public final class Keys {
    private Keys() {}

    /** What makes a commit count only if it is the first under that key. Otherwise its reply has the first one's mark. */
    public static Operation.Advance once(String path, String key, MessageId id) {
        return once(path, key, 1, id);
    }

    /** The same for a key that numbers its uses: the commit counts only if the one before was the last. */
    public static Operation.Advance once(String path, String key, long sequence, MessageId id) {
        UUID incarnation = id.incarnation();
        return new Operation.Advance(
                path,
                ofMessage(key),
                sequence - 1,
                new Mark(
                        sequence,
                        incarnation.getMostSignificantBits(),
                        incarnation.getLeastSignificantBits(),
                        id.counter()));
    }

    /** The id that {@link #once} has put in a mark. */
    public static MessageId idIn(Mark mark) {
        return new MessageId(new UUID(mark.note1(), mark.note2()), (int) mark.note3());
    }

    public static String ofMessage(String key) {
        return "m" + checked(key);
    }

    public static String ofPosition(String key) {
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
