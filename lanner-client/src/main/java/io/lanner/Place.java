package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.LookupIds;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How far a named watcher has come through a queue, and what it is in the middle of. Kept by the queue manager. Thread-safe. */
final class Place {
    record Stored(List<Long> passed, Map<Long, Integer> attempts) {
        Bytes encode() {
            return new Encoder(128)
                    .putList(passed, (id, out) -> out.putLong(id))
                    .putList(
                            attempts.entrySet(),
                            (each, out) -> out.putLong(each.getKey()).putInt(each.getValue()))
                    .bytes();
        }

        static Stored decode(Bytes bytes) {
            Decoder in = new Decoder(bytes);
            List<Long> passed = in.getList(Decoder::getLong);
            if (passed.size() != LookupIds.PRIORITIES) {
                throw Decoder.garbled("a watcher's place has " + passed.size() + " priorities");
            }
            Map<Long, Integer> attempts = new TreeMap<>();
            for (int left = in.getCount(Long.BYTES + Integer.BYTES); left > 0; left--) {
                attempts.put(in.getLong(), in.getInt());
            }
            return new Stored(passed, attempts);
        }
    }

    private final Registry registry;
    private final String name;
    private final long version;
    private List<Long> passed = Collections.nCopies(LookupIds.PRIORITIES, 0L);

    /** The attempts that have been begun at each unfinished message. */
    private final Map<Long, Integer> attempts = new TreeMap<>();

    /** Whether a commit went unanswered, so that only the stored place says what is finished. */
    private boolean unsure;

    /** Takes the place over from whichever watcher had it, which fails at its next step. */
    Place(MessageQueue queue, String watcher) {
        this.registry = new Registry(queue.manager);
        this.name = nameOf(queue.manager.user(), queue.path(), watcher);
        load().ifPresent(stored -> {
            passed = stored.passed();
            attempts.putAll(stored.attempts());
        });
        Entry own = Registry.entry(name, encode(0));
        this.version = own.version();
        registry.put(Entry.ANY, own);
    }

    /** A move keeps a message's lookup id, so one could arrive in a subqueue behind the place. */
    static void checkWatchable(String path) {
        if (Feed.isSubqueue(path)) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    "a subqueue cannot be watched, as messages enter it in any order; receive from it instead");
        }
    }

    static String nameOf(String user, String path, String watcher) {
        return Entry.prefixOf(user) + Entry.PLACE + Address.fold(watcher) + "/" + Address.fold(path);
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

    /** Returns which attempt this is, once that is on disk; 0 if the message turns out to be finished. */
    synchronized int beginAttempt(long lookupId) {
        makeSure();
        Integer attempt = attempts.computeIfPresent(lookupId, (id, begun) -> begun + 1);
        registry.put(version, new Entry(name, version, encode(0)));
        return attempt == null ? 0 : attempt;
    }

    /** Commits the transaction, and with it that the message is done with. */
    synchronized void finish(long lookupId, OpenTransaction transaction) {
        makeSure();
        transaction.put(version, new Entry(name, version, encode(lookupId)));
        try {
            transaction.commit();
        } finally {
            unsure = transaction.status() == Transaction.Status.UNKNOWN;
        }
        attempts.remove(lookupId);
    }

    private void makeSure() {
        if (unsure) {
            load().ifPresent(stored -> attempts.entrySet()
                    .removeIf(each -> each.getValue() > 0 && !stored.attempts().containsKey(each.getKey())));
            unsure = false;
        }
    }

    private Optional<Stored> load() {
        return registry.get(name).map(entry -> Stored.decode(entry.value()));
    }

    private Bytes encode(long without) {
        Map<Long, Integer> open = new TreeMap<>(attempts);
        open.remove(without);
        return new Stored(passed, open).encode();
    }
}
