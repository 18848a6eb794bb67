package io.lanner.engine;

import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Request;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that clients have done with one message and been told of it, and what follows from that. */
final class Fate {
    enum Place {
        QUEUE,
        SUBQUEUE
    }

    /**
     * A call that takes the message from a place.
     *
     * @param binding whether "done" proves that it did; a lazy acknowledgement without the lock says so regardless
     */
    record Exit(Call call, Place from, boolean moves, boolean binding) {
        boolean isCertain() {
            return binding && call.isDone() && (call.timesSent == 1 || !isLazy());
        }

        private boolean isLazy() {
            return call.request instanceof Request.Acknowledge;
        }
    }

    final String queue;
    final Envelope envelope;
    final Call send;

    /** Among the sends of its transaction. */
    final int position;

    final List<Exit> exits = new ArrayList<>();
    final Set<Place> shownIn = EnumSet.noneOf(Place.class);
    final Set<Place> handedOutIn = EnumSet.noneOf(Place.class);
    long lookupId;
    int queueNumber;
    int handOuts;
    boolean returnedUnseen;

    /** When a receive last went past it while it should have been there. */
    long passedOverAt = Call.NEVER;

    @Nullable
    Wire lastHolder;

    Fate(String queue, Envelope envelope, Call send, int position) {
        this.queue = queue;
        this.envelope = envelope;
        this.send = send;
        this.position = position;
    }

    int id() {
        return envelope.id().counter();
    }

    /** Whether any client could know that it was committed before the other. */
    boolean precedes(Fate other) {
        // An express message does not wait for an earlier one that a crash may yet have its sender repeat.
        if (send.client.equals(other.send.client) && send.express == other.send.express) {
            return send.number != other.send.number ? send.number < other.send.number : position < other.position;
        }
        return send.answeredAt < other.send.issuedAt;
    }

    boolean hadLeft(Place place, long before) {
        return exits.stream()
                .anyMatch(exit -> exit.from() == place && exit.isCertain() && exit.call().answeredAt < before);
    }

    boolean mayHaveMoved() {
        return exits.stream().anyMatch(exit -> exit.moves() && !exit.call().isRefused());
    }

    boolean mayBeReceived() {
        return exits.stream().anyMatch(exit -> !exit.moves() && !exit.call().isRefused());
    }

    boolean wasReceived() {
        return exits.stream().anyMatch(exit -> !exit.moves() && exit.isCertain());
    }

    @Override
    public String toString() {
        return "message " + id() + " of " + queue + (send.express ? ", express" : "") + ", lookup id "
                + Long.toHexString(lookupId) + ", from " + send + ", exits " + exits;
    }
}
