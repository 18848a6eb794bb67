package io.lanner.engine;

import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.MessageKeys;
import io.lanner.core.wire.Terms;
import io.lanner.engine.state.Item;

/** What the engine needs of a message, so that it never has to read it back to queue it. */
record Heading(int priority, int size, long keys, Terms terms) {
    private static final long ONE_CHANCE_MS = 1000;

    static Heading of(Envelope message) {
        return new Heading(message.priority(), message.size(), MessageKeys.of(message), message.terms());
    }

    /** When its time to be received ends, or 0. */
    long expiresMs(long committedMs) {
        return terms.receiveMs() == Terms.NEVER ? 0 : Math.max(1, committedMs + terms.delayMs() + terms.receiveMs());
    }

    /** When it may no longer leave for another machine, or 0. */
    long transitEndsMs(long committedMs) {
        long expiresMs = expiresMs(committedMs);
        if (terms.reachMs() == Terms.NEVER) {
            return expiresMs;
        }
        // In MSMQ zero means one chance, if the connection is ready.
        long reachMs = Math.max(1, committedMs + (terms.reachMs() == 0 ? ONE_CHANCE_MS : terms.reachMs()));
        return expiresMs == 0 ? reachMs : Math.min(reachMs, expiresMs);
    }

    Item toItem(long lookupId, long record, long arrivedMs, int flags, long expiresMs, int note) {
        return new Item(
                lookupId, record, size, 0, arrivedMs, flags | Item.wishes(terms), keys, expiresMs, 0, note, null);
    }
}
