package io.lanner.examples.shards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.MessageQueue;
import java.util.List;
import java.util.zip.CRC32;

/** Spreads keyed work over queues. All that has one key goes to one queue, so its order is kept. */
final class Shards {
    private final List<MessageQueue> queues;

    /** Every sender has to list the same queues in the same order. */
    Shards(List<MessageQueue> queues) {
        this.queues = List.copyOf(queues);
    }

    /** CRC-32 is the same in every language, so senders need not all be in Java. */
    MessageQueue of(String key) {
        CRC32 hash = new CRC32();
        hash.update(key.getBytes(UTF_8));
        return queues.get((int) (hash.getValue() % queues.size()));
    }
}
