package io.lanner.engine.state;

import io.lanner.core.QueueSettings;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.QueueViews;
import java.util.UUID;

/**
 * A queue apart from its messages.
 *
 * @param number never used again for another queue
 * @param parent the number of the queue that this is a subqueue of, or 0
 * @param path such as {@code ./private$/Orders}, in the case it was created with
 */
public record QueueDefinition(
        int number, int parent, String path, UUID id, QueueSettings settings, long createdMs, long modifiedMs) {
    /** Starts the path of a queue that the engine keeps for its own work. No address does. */
    public static final String INTERNAL = "./;";

    /** Its path names another machine. */
    public boolean isOutgoing() {
        return !path.startsWith("./");
    }

    public boolean isInternal() {
        return path.startsWith(INTERNAL);
    }

    public boolean transactional() {
        return settings.transactional();
    }

    public QueueDefinition with(QueueSettings changed, long nowMs) {
        return new QueueDefinition(number, parent, path, id, changed, createdMs, nowMs);
    }

    void encode(Encoder out) {
        QueueViews.put(
                settings, out.putInt(number).putInt(parent).putString(path).putUuid(id));
        out.putLong(createdMs).putLong(modifiedMs);
    }

    static QueueDefinition decode(Decoder in) {
        return new QueueDefinition(
                in.getInt(),
                in.getInt(),
                in.getString(),
                in.getUuid(),
                QueueViews.getSettings(in),
                in.getLong(),
                in.getLong());
    }
}
