package io.lanner.gateway.json;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Selector;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Looks through a queue, a stretch at a time, for the messages that pass a filter. It changes nothing. For one thread. */
public final class Search {
    /** What {@link #scan} returns when it has reached the queue's end. */
    public static final long END = -1;

    private static final int LARGEST_PAGE = 4096;

    private final MessageQueue queue;
    private final MessageFilter filter;
    private final boolean outgoing;
    private long examined;

    /** With {@code outgoing}, it looks at what waits here for that queue. */
    public Search(MessageQueue queue, MessageFilter filter, boolean outgoing) {
        this.queue = queue;
        this.filter = filter;
        this.outgoing = outgoing;
    }

    public long examined() {
        return examined;
    }

    /**
     * Returns the lookup id of the last message that it has looked at, or {@link #END} if there are no more.
     *
     * @param after a lookup id, or 0 for the front
     * @param goOn asked before each message but the first
     * @param found hears each match, and says whether it wants more
     */
    public long scan(long after, BooleanSupplier goOn, Predicate<Message> found) {
        if (filter.id().isPresent() && !outgoing) {
            examined = 1;
            for (Message message :
                    GatewayAccess.glance(queue, new Selector.Id(filter.id().get()), 1)) {
                boolean unused = message.lookupId() > after && passes(message) && found.test(message);
            }
            return END;
        }
        long last = after;
        boolean wanted = true;
        for (int size = 64; ; size = Math.min(4 * size, LARGEST_PAGE)) {
            List<Message> page = GatewayAccess.glance(
                    queue, outgoing ? new Selector.Outgoing(last + 1, false) : new Selector.From(last + 1), size);
            if (page.isEmpty()) {
                return END;
            }
            for (Message message : page) {
                if (!wanted || (last != after && !goOn.getAsBoolean())) {
                    return last;
                }
                examined++;
                last = message.lookupId();
                wanted = !passes(message) || found.test(message);
            }
        }
    }

    /** Where a scan has to start to pass at most that many messages before the one of that lookup id. */
    public long rewind(long before, int count) {
        long first = before;
        for (int passed = 0; passed < count; passed++) {
            List<Message> earlier =
                    first <= 0 ? List.of() : GatewayAccess.glance(queue, new Selector.UpTo(first - 1), 1);
            if (earlier.isEmpty()) {
                return 0;
            }
            first = earlier.get(0).lookupId();
        }
        return first - 1;
    }

    private boolean passes(Message message) {
        try {
            return filter.test(message);
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.MESSAGE_NOT_FOUND) {
                return false; // It has left while its large body was being read.
            }
            throw e;
        }
    }
}
