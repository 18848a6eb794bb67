package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Mark;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.function.BiConsumer;

/** Where each idempotency key stands. Two generations are kept, so that old keys go without being looked at. */
public final class Marks {
    /** A key and its queue, hashed to 128 bits. */
    public record Key(long high, long low) {
        public static Key of(int queue, String key) {
            try {
                byte[] text =
                        new Encoder(64).putInt(queue).putString(key).bytes().toArray();
                ByteBuffer hash =
                        ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text));
                return new Key(hash.getLong(), hash.getLong());
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("every Java platform has SHA-256", e);
            }
        }
    }

    private static final int VALUES = 5;
    private static final int LOW = 0;

    private PagedMap young;
    private PagedMap old;
    private long agedMs;

    Marks(Store store) {
        young = store.newMap(VALUES);
        old = store.newMap(VALUES);
    }

    public Mark get(Key key) {
        PagedMap map = young.find(slot(young, key)) ? young : old.find(slot(old, key)) ? old : null;
        return map == null ? Mark.UNUSED : current(map);
    }

    public boolean isEmpty() {
        return young.size() + old.size() == 0;
    }

    /** When the generations last moved on. */
    public long agedMs() {
        return agedMs;
    }

    /** The older generation first, so that a key in both is seen last where it stands now. */
    public void forEach(BiConsumer<Key, Mark> action) {
        for (PagedMap map : List.of(old, young)) {
            for (boolean more = map.seek(Long.MIN_VALUE); more; more = map.next()) {
                action.accept(new Key(map.key(), map.value(LOW)), current(map));
            }
        }
    }

    private static Mark current(PagedMap map) {
        return new Mark(map.value(1), map.value(2), map.value(3), map.value(4));
    }

    void set(Key key, Mark mark) {
        long slot = slot(young, key);
        if (!young.find(slot)) {
            young.insert(slot).setValue(LOW, key.low());
        }
        young.setValue(1, mark.position()).setValue(2, mark.note1());
        young.setValue(3, mark.note2()).setValue(4, mark.note3());
    }

    void age(long nowMs) {
        PagedMap expired = old;
        expired.clear();
        old = young;
        young = expired;
        agedMs = nowMs;
    }

    void save(Encoder out) {
        young.save(out.putLong(agedMs));
        old.save(out);
    }

    void restore(Decoder in) {
        agedMs = in.getLong();
        young.restore(in);
        old.restore(in);
    }

    /** Where the key is or would go: past any others that share its upper half. */
    private static long slot(PagedMap map, Key key) {
        long slot = key.high();
        while (map.find(slot) && map.value(LOW) != key.low()) {
            slot++;
        }
        return slot;
    }
}
