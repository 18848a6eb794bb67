package io.lanner.engine;

import io.lanner.core.wire.MessageKeys;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.engine.access.Caller;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A read that has not been answered yet. Ordered by deadline. */
final class Waiter implements Comparable<Waiter> {
    final Connection connection;
    final Caller caller;
    final long number;
    final Queue queue;
    final Request.Read read;
    final long deadlineNs;
    /** Its messages leave no sooner than this batch. */
    final long afterBatch;

    /** That of its key, or {@link MessageKeys#NONE}. */
    final int hash;

    /** Messages that have its key's hash and another key. */
    @Nullable
    Set<Long> lookalikes;

    private final boolean taker;
    private final long arrival;

    /** Its time has run out. It is still given a message that is there and has to be fetched first. */
    boolean expired;

    Waiter(
            Connection connection,
            long number,
            Queue queue,
            Request.Read read,
            long deadlineNs,
            long afterBatch,
            long arrival) {
        this.connection = connection;
        this.caller = connection.caller;
        this.number = number;
        this.queue = queue;
        this.read = read;
        this.deadlineNs = deadlineNs;
        this.afterBatch = afterBatch;
        this.arrival = arrival;
        this.hash = read.selector() instanceof Selector.Keyed keyed ? keyed.hash() : MessageKeys.NONE;
        this.taker = read.mode().locks() && read.selector().equals(Selector.FRONT);
    }

    boolean isTaker() {
        return taker;
    }

    @Override
    public int compareTo(Waiter other) {
        int byDeadline = Long.compare(deadlineNs, other.deadlineNs);
        return byDeadline != 0 ? byDeadline : Long.compare(arrival, other.arrival);
    }
}
