package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.state.Item;
import java.util.List;
import java.util.UUID;

/**
 * The outbound transport: takes the streams of outgoing queues to one machine, and brings its answers back to their
 * {@link Outflow}. Nothing that it is given may leave before the log is durable up to that moment.
 */
interface Carrier {
    /** Whether its destination is away, so that a stream goes on without waiting for answers, and a copy may arrive at any time. */
    default boolean isPost() {
        return false;
    }

    /** Why messages stay although it takes them; otherwise empty. */
    default String obstacle() {
        return "";
    }

    /** Gives the outflow turns until it says that it wants no more. */
    void offerTurns(Outflow outflow);

    /** Returns the channel. */
    int open(Outflow outflow, UUID stream, String path, long neededBytes);

    /** Their records are at hand. */
    void transfer(int channel, long previous, List<Item> items);

    /** The message goes with the first part, and is empty for the others. */
    void transferPart(int channel, Item of, Bytes message, int index, Bytes part);

    void confirm(int channel, long through);

    void close(int channel);
}
