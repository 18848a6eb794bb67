package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The sole right to receive from a queue. Until it is closed, any receive but through {@link #queue()} fails with
 * {@link ErrorCode#SHARING_VIOLATION}. Others can still send, peek and purge.
 *
 * <p>The right ends with a lost connection, so a program that dies frees its queue. The next receive takes it up again, or
 * fails if another reader has come meanwhile.
 */
public final class ExclusiveReceive implements AutoCloseable {
    private final long claim = UUID.randomUUID().getLeastSignificantBits(); // Never 0: the variant bits are set.
    private final AtomicBoolean closed = new AtomicBoolean();
    private final MessageQueue queue;

    ExclusiveReceive(MessageQueue shared) {
        queue = shared.withClaim(this::claim);
        tell(true);
    }

    public MessageQueue queue() {
        return queue;
    }

    /** Gives up the right, and ends the receives that wait under it. */
    @Override
    public void close() {
        try {
            if (!closed.getAndSet(true)) {
                tell(false);
            }
        } catch (MessageQueueException goneAlready) {
            // With its queue, its link or its connection.
        }
    }

    private long claim() {
        if (closed.get()) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_HANDLE, "this exclusive receive was closed; open another");
        }
        return claim;
    }

    private void tell(boolean held) {
        queue.manager.session.call(new Request.Exclusive(queue.path(), claim, held), Reply.Done.class);
    }
}
