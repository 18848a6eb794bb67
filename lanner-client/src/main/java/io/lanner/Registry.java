package io.lanner;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The entries that the queue manager keeps for its clients. */
record Registry(QueueManager manager) {
    static Entry entry(String name, Bytes value) {
        return new Entry(name, UUID.randomUUID().getLeastSignificantBits() >>> 1, value);
    }

    static Entry removal(String name) {
        return entry(name, Bytes.EMPTY);
    }

    List<Entry> list(String prefix) {
        return Pages.all(Entry::name, after -> page(prefix, after));
    }

    Optional<Entry> get(String name) {
        return page(name, "").stream().findFirst().filter(entry -> entry.name().equals(name));
    }

    /** In one commit, if the first stands at the expected version. */
    void put(long expected, Entry first, Entry... others) {
        try (OpenTransaction transaction = new OpenTransaction(manager)) {
            transaction.put(expected, first);
            for (Entry other : others) {
                transaction.put(Entry.ANY, other);
            }
            transaction.commit();
        }
    }

    private List<Entry> page(String prefix, String after) {
        return manager.session
                .call(new Request.ListEntries(prefix, after), Reply.Entries.class)
                .entries();
    }
}
