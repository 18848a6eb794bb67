package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Mark;
import io.lanner.engine.state.Marks;
import io.lanner.store.BodyWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transaction's operations, read and resolved, before any has taken effect. */
final class Plan {
    static final class Send {
        final Queue queue;
        final int priority;
        final boolean express;
        final int size;

        /** A view of the request, until the message has been written as a record. */
        Bytes message;

        @Nullable
        BodyWriter body;

        long record;

        Send(Queue queue, int priority, boolean express, int size, Bytes message, @Nullable BodyWriter body) {
            this.queue = queue;
            this.priority = priority;
            this.express = express;
            this.size = size;
            this.message = message;
            this.body = body;
        }
    }

    /** With a subqueue's name, a move. */
    record Removal(int queue, long lookupId, @Nullable String subqueue) {}

    record Advance(Marks.Key key, long from, Mark to) {}

    final List<Send> sends = new ArrayList<>();
    final List<Removal> removals = new ArrayList<>();
    /** Those from other machines' queues. */
    final List<Removal> borrowed = new ArrayList<>();

    final List<Advance> advances = new ArrayList<>();

    /** The first thing that was wrong. The rest is still read, so that all it holds can be given back. */
    @Nullable
    MessageQueueException refusal;

    int operations;
    boolean together;

    /** What of it is counted as staged, and how many of its sends are records already. */
    int stagedOperations;

    long stagedBytes;
    int storedSends;

    void add(Removal removal) {
        (Borrowing.isRemote(removal.queue()) ? borrowed : removals).add(removal);
    }

    void refuse(MessageQueueException cause) {
        if (refusal == null) {
            refusal = cause;
        }
    }
}
