package io.lanner.cluster;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.UUID;

/**
 * How a group began. It never changes.
 *
 * @param seed the founder whose lone queue manager it goes on from, or {@link #NO_SEED} if it began empty
 */
record Charter(UUID group, List<Fellow> founders, UUID seed, String ownerToken) {
    static final UUID NO_SEED = new UUID(0, 0);

    boolean beganEmpty() {
        return seed.equals(NO_SEED);
    }

    void encode(Encoder out) {
        out.putUuid(group).putList(founders, Fellow::encode).putUuid(seed).putString(ownerToken);
    }

    static Charter decode(Decoder in) {
        return new Charter(in.getUuid(), in.getList(Fellow::decode), in.getUuid(), in.getString());
    }

    @Override
    public String toString() {
        return group.toString();
    }
}
