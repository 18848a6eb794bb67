package io.lanner;

import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.LookupIds;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How far a named watcher has come through a queue, and what it is in the middle of. Kept by the queue manager. Thread-safe. */
final class Place {
    private final Registry registry;
    private final String name;
    private final long version;
    private List<Long> passed = Collections.nCopies(LookupIds.PRIORITIES, 0L);

    /** The attempts that have been begun at each unfinished message. */
    private final Map<Long, Integer> attempts = new TreeMap<>();

    /** Takes the place over from whichever watcher had it, which fails at its next step. */
    Place(MessageQueue queue, String watcher) {
        this.registry = new Registry(queue.manager);
        this.name = nameOf(queue.path(), watcher);
        registry.get(name).ifPresent(entry -> {
            Decoder in = new Decoder(entry.value());
            passed = in.getList(Decoder::getLong);
            in.getList(each -> Map.entry(each.getLong(), each.getInt()))
                    .forEach(each -> attempts.put(each.getKey(), each.getValue()));
        });
        Entry own = Registry.entry(name, encode(0));
        this.version = own.version();
        registry.put(Entry.ANY, own);
    }

    static String nameOf(String path, String watcher) {
        return "place/" + Address.fold(watcher) + "/" + Address.fold(path);
    }

    synchronized List<Long> passed() {
        return passed;
    }

    synchronized List<Long> unfinished() {
        return List.copyOf(attempts.keySet());
    }

    /** Notes a message that it has come to. Nothing is written until an attempt. */
    synchronized void reach(long lookupId, List<Long> marks) {
        passed = List.copyOf(marks);
        attempts.put(lookupId, 0);
    }

    /** Returns which attempt this is, once that is on disk. */
    synchronized int beginAttempt(long lookupId) {
        int attempt = attempts.merge(lookupId, 1, Integer::sum);
        registry.put(version, new Entry(name, version, encode(0)));
        return attempt;
    }

    /** Commits the transaction, and with it that the message is done with. */
    synchronized void finish(long lookupId, OpenTransaction transaction) {
        transaction.put(version, new Entry(name, version, encode(lookupId)));
        transaction.commit();
        attempts.remove(lookupId);
    }

    private Bytes encode(long without) {
        List<Map.Entry<Long, Integer>> open = attempts.entrySet().stream()
                .filter(each -> each.getKey() != without)
                .toList();
        return new Encoder(128)
                .putList(passed, (id, out) -> out.putLong(id))
                .putList(open, (each, out) -> out.putLong(each.getKey()).putInt(each.getValue()))
                .bytes();
    }
}
