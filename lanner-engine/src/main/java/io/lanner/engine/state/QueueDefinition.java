package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.UUID;

/**
 * A queue apart from its messages.
 *
 * @param number never used again for another queue
 * @param parent the number of the queue that this is a subqueue of, or 0
 * @param path such as {@code ./private$/Orders}, in the case it was created with
 */
public record QueueDefinition(
        int number,
        int parent,
        String path,
        UUID id,
        boolean transactional,
        String label,
        long quota,
        long createdMs,
        long modifiedMs) {

    /** Its path names another machine. */
    public boolean isOutgoing() {
        return !path.startsWith("./");
    }

    public QueueDefinition with(String label, long quota, long nowMs) {
        return new QueueDefinition(number, parent, path, id, transactional, label, quota, createdMs, nowMs);
    }

    void encode(Encoder out) {
        out.putInt(number).putInt(parent).putString(path).putUuid(id).putBoolean(transactional);
        out.putString(label).putLong(quota).putLong(createdMs).putLong(modifiedMs);
    }

    static QueueDefinition decode(Decoder in) {
        return new QueueDefinition(
                in.getInt(),
                in.getInt(),
                in.getString(),
                in.getUuid(),
                in.getBoolean(),
                in.getString(),
                in.getLong(),
                in.getLong(),
                in.getLong());
    }
}
