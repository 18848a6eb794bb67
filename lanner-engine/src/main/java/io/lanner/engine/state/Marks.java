package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Mark;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;

/** Where each idempotency key stands. Two generations are kept, so that old keys go without being looked at. */
public final class Marks {
    /** A key, its queue and its user, hashed to 128 bits. */
    public record Key(long high, long low) {
        public static Key of(int queue, String user, String key) {
            ByteBuffer hash = ByteBuffer.wrap(Digests.sha256(
                    new Encoder(64).putInt(queue).putString(user).putString(key).bytes()));
            return new Key(hash.getLong(), hash.getLong());
        }
    }

    private static final int VALUES = 5;

    private WideKeys young;
    private WideKeys old;
    private long agedMs;

    Marks(Store store) {
        young = new WideKeys(store.newMap(VALUES));
        old = new WideKeys(store.newMap(VALUES));
    }

    public Mark get(Key key) {
        WideKeys keys = young.find(key.high(), key.low()) ? young : old.find(key.high(), key.low()) ? old : null;
        return keys == null ? Mark.UNUSED : current(keys.map());
    }

    public boolean isEmpty() {
        return young.map().size() + old.map().size() == 0;
    }

    /** When the generations last moved on. */
    public long agedMs() {
        return agedMs;
    }

    /** The older generation first, so that a key in both is seen last where it stands now. */
    public void forEach(BiConsumer<Key, Mark> action) {
        for (WideKeys keys : List.of(old, young)) {
            keys.forEach((high, low) -> action.accept(new Key(high, low), current(keys.map())));
        }
    }

    private static Mark current(PagedMap map) {
        return new Mark(map.value(1), map.value(2), map.value(3), map.value(4));
    }

    void set(Key key, Mark mark) {
        PagedMap entry = young.findOrInsert(key.high(), key.low());
        entry.setValue(1, mark.position()).setValue(2, mark.note1());
        entry.setValue(3, mark.note2()).setValue(4, mark.note3());
    }

    void age(long nowMs) {
        WideKeys expired = old;
        expired.map().clear();
        old = young;
        young = expired;
        agedMs = nowMs;
    }

    void save(Encoder out) {
        young.map().save(out.putLong(agedMs));
        old.map().save(out);
    }

    void restore(Decoder in) {
        agedMs = in.getLong();
        young.map().restore(in);
        old.map().restore(in);
    }
}
