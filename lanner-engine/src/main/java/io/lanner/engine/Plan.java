package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.History;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Marks;
import io.lanner.store.BodyWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A transaction's operations, read and resolved, before any has taken effect. */
final class Plan {
    static final class Send {
        final Caller sender;
        Queue queue;
        final Heading heading;
        final boolean express;

        /** For a further destination of one message, the first one's send, whose record it shares. */
        final @Nullable Send original;

        /** Its place in its transaction, as flags of an {@link Item}; and the band of an outgoing queue that it goes in. */
        int marks;

        int band;

        /** A view of the request, until the message has been written as a record. */
        Bytes message;

        @Nullable
        BodyWriter body;

        long record;

        /** Null unless it is being imported. */
        @Nullable
        History history;

        Send(
                Caller sender,
                Queue queue,
                Heading heading,
                boolean express,
                Bytes message,
                @Nullable BodyWriter body,
                @Nullable Send original) {
            this.sender = sender;
            this.queue = queue;
            this.heading = heading;
            this.express = express;
            this.original = original;
            this.band = LookupIds.bandOfPriority(heading.priority());
            this.message = message;
            this.body = body;
        }
    }

    record Removal(int queue, long lookupId) {}

    /** What one transaction sends to one queue. */
    private static final class Group {
        int band;
        int left;
        boolean begun;
    }

    /** A message that it may take, and the queue that a move leads to. */
    record Claim(
            Queue queue,
            Item item,
            Disposal disposal,
            @Nullable Queue target) {}

    record Advance(Marks.Key key, long from, Mark to) {}

    final List<Send> sends = new ArrayList<>();
    final List<Removal> removals = new ArrayList<>();
    /** Those from other machines' queues. */
    final List<Removal> borrowed = new ArrayList<>();

    /** For those of both that are not simply removed. */
    final Map<Removal, Disposal> disposals = new HashMap<>();

    final List<Advance> advances = new ArrayList<>();
    final List<Operation.Put> puts = new ArrayList<>();

    /** The first thing that was wrong. The rest is still read, so that all it holds can be given back. */
    @Nullable
    MessageQueueException refusal;

    int operations;
    boolean together;

    /** Whether it sends on messages that it has received. */
    boolean forwards;

    /** What of it is counted as staged, and how many of its sends are records already. */
    int stagedOperations;

    long stagedBytes;
    int storedSends;

    void add(Removal removal) {
        (Borrowing.isRemote(removal.queue()) ? borrowed : removals).add(removal);
    }

    /** The operations that it holds in memory. */
    int size() {
        return sends.size() + removals.size() + borrowed.size() + advances.size() + puts.size();
    }

    Disposal disposalOf(Removal removal) {
        return disposals.isEmpty() ? Disposal.REMOVE : disposals.getOrDefault(removal, Disposal.REMOVE);
    }

    /** Marks each queue's first and last message, and gives those of one queue the same band. */
    void markTransaction() {
        Map<Queue, Group> groups = new HashMap<>();
        for (Send send : sends) {
            Group group = groups.computeIfAbsent(send.queue, queue -> new Group());
            group.band = group.left++ == 0 || group.band == send.band ? send.band : Item.LAST_BAND;
        }
        for (Send send : sends) {
            Group group = Objects.requireNonNull(groups.get(send.queue));
            send.band = group.band;
            send.marks = Item.TRANSACTIONAL | (group.begun ? 0 : Item.FIRST) | (--group.left > 0 ? Item.CONTINUED : 0);
            group.begun = true;
        }
    }

    void refuse(MessageQueueException cause) {
        if (refusal == null) {
            refusal = cause;
        }
    }
}
