package io.lanner.client;

import io.lanner.core.MessageId;
import java.util.UUID;

/** Gives out message ids that rise. Thread-safe. */
public final class MessageIds {
    private UUID incarnation = UUID.randomUUID();
    private int counter;

    public synchronized MessageId next() {
        if (counter == Integer.MAX_VALUE) {
            incarnation = UUID.randomUUID();
            counter = 0;
        }
        return new MessageId(incarnation, ++counter);
    }
}
