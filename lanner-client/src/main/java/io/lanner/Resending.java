package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.SystemKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One pass of sending a queue's dead letters again. It remembers which destinations have refused them. */
final class Resending {
    private static final Set<ErrorCode> DESTINATIONS_FAULT = Set.of(
            ErrorCode.QUEUE_NOT_FOUND,
            ErrorCode.QUEUE_DELETED,
            ErrorCode.MACHINE_NOT_FOUND,
            ErrorCode.QUEUE_QUOTA_EXCEEDED,
            ErrorCode.ILLEGAL_QUEUE_PATH_NAME,
            ErrorCode.ILLEGAL_FORMAT_NAME,
            ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION);

    /** The refusals that another message for the same queue need not meet. */
    private static final Set<ErrorCode> MESSAGES_FAULT =
            Set.of(ErrorCode.ACCESS_DENIED, ErrorCode.MESSAGE_NOT_AUTHENTICATED, ErrorCode.ENCRYPTION_USAGE);

    private final Mover mover;
    private final boolean together;
    private final Map<String, String> refused = new TreeMap<>();
    private final Set<String> closed = new HashSet<>();

    Resending(MessageQueue letters) {
        SystemKind kind = Address.parse(letters.path()) instanceof Address.SystemQueue system
                ? system.kind()
                : SystemKind.JOURNAL;
        if (kind == SystemKind.JOURNAL) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    letters.path() + " is no dead-letter queue; move its messages instead");
        }
        this.mover = new Mover(letters, true);
        this.together = kind == SystemKind.TRANSACTIONAL_DEAD_LETTER;
    }

    /** Null for a letter whose destination takes none. */
    @Nullable
    String destinationOf(Message.Arrival letter) {
        String destination = letter.delivery().provenance().destination();
        return closed.contains(destination) ? null : destination;
    }

    /** Letters keep their senders and are refused one by one, so one must not hold the others back. */
    int resend(List<Message.Arrival> letters, String destination) {
        try {
            return mover.takeAll(letters, together, (held, transaction) -> mover.move(held, destination, transaction));
        } catch (MessageQueueException e) {
            int half = letters.size() / 2;
            if (DESTINATIONS_FAULT.contains(e.code())) {
                closed.add(destination);
            } else if (!MESSAGES_FAULT.contains(e.code()) || !mover.hasLocked()) {
                throw e;
            } else if (half > 0) {
                return resend(letters.subList(0, half), destination)
                        + resend(letters.subList(half, letters.size()), destination);
            }
            refused.put(destination, e.getMessage());
            return 0;
        }
    }

    Map<String, String> refused() {
        return Collections.unmodifiableMap(refused);
    }
}
