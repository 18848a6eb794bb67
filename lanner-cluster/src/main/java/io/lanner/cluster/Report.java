package io.lanner.cluster;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a replica tells the others of itself, a few times a second. None of it bears on what is agreed.
 *
 * @param listed the addresses that it was started with
 * @param charter null until it belongs to a group
 * @param hasLoneData whether it has, until then, the store of a lone queue manager
 * @param members as its Raft log has them
 * @param leads whether Raft has made it the leader
 * @param agreed the last entry that it knows to be agreed
 * @param applied the last that is in its store, or {@link #NO_STORE}
 * @param note what it is busy with, or held up by
 */
record Report(
        Fellow fellow,
        Card card,
        String name,
        List<String> listed,
        @Nullable Charter charter,
        boolean hasLoneData,
        List<Fellow> members,
        boolean leads,
        long agreed,
        long applied,
        long freeBytes,
        String note) {
    static final long NO_STORE = Long.MIN_VALUE;

    boolean hasStore() {
        return applied != NO_STORE;
    }

    boolean belongsTo(Charter group) {
        return charter != null && charter.group().equals(group.group());
    }

    void encode(Encoder out) {
        fellow.encode(out);
        card.encode(out);
        out.putString(name).putStrings(listed).putBoolean(charter != null);
        if (charter != null) {
            charter.encode(out);
        }
        out.putBoolean(hasLoneData).putList(members, Fellow::encode).putBoolean(leads);
        out.putLong(agreed).putLong(applied).putLong(freeBytes).putString(note);
    }

    static Report decode(Decoder in) {
        return new Report(
                Fellow.decode(in),
                Card.decode(in),
                in.getString(),
                in.getList(Decoder::getString),
                in.getBoolean() ? Charter.decode(in) : null,
                in.getBoolean(),
                in.getList(Fellow::decode),
                in.getBoolean(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getString());
    }
}
