package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How several controllers agree on the order of the directory's amendments. A council's members never change: the amendment
 * that names others is its last, and those convene afresh. The engine calls this on its own thread, and no call may block.
 */
public interface Consensus {
    /** The most that an amendment, or a page of a copy, can take. */
    int AMENDMENT_BYTES = 768 << 10;

    /** The most that one {@link Clerk#send} can carry. */
    int MESSAGE_BYTES = 1536 << 10;

    /**
     * Two or more controllers.
     *
     * @param since the directory's version when it was formed, from which its first amendment has to go on
     */
    record Council(UUID id, long since, List<UUID> members) {}

    /** How a proposal ended. */
    enum Outcome {
        /** The clerk has learnt it. */
        AGREED,
        /** It has had no effect, and never will. */
        NOT_TAKEN,
        UNKNOWN
    }

    /** The engine, as a seat sees it. Any thread may call it. If the engine stops, a result may never come. */
    interface Clerk {
        /** Messages keep their order, and are dropped while there is no link. It takes the bytes over. */
        void send(UUID member, Bytes message);

        /** Takes an agreed amendment or a page of a copy, in order; a repeat does no harm. Completes when that is durable. */
        CompletableFuture<?> learn(Bytes amendment);

        /** The whole directory in pages, as of that version or a later one. It fails if there is no such copy here now. */
        CompletableFuture<List<Bytes>> copy(long version);
    }

    /** This machine's place in a council. */
    interface Seat {
        /** An amendment is agreed only if the last agreed one led to {@code from}. Any thread may be the one to answer. */
        void propose(long from, long to, Bytes amendment, Consumer<Outcome> then);

        /** The bytes are its own to keep. */
        void onMessage(UUID member, Bytes message);

        /** Whatever was on its way to or from that member is lost. */
        void onLinkDown(UUID member);

        /** Whether it leads, and the clerk has learnt all that earlier leaders had agreed. */
        boolean leads();

        /** As far as it knows. */
        @Nullable
        UUID leader();

        /** Why it cannot take part; otherwise empty. */
        String problem();

        /** For when the council has ended. What was kept of it is destroyed. */
        void leave();
    }

    /** Takes the seat, or takes it again after a restart. It is given only when the one before has been left. */
    Seat convene(Council council, UUID self, Clerk clerk);
}
