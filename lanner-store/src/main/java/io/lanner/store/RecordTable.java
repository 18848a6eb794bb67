package io.lanner.store;

import static io.lanner.store.Checks.check;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Maps each live record's id to its place and its number of references. Engine thread only.
 *
 * <p>A new record is unclaimed: it belongs to a transaction that has not committed, and does not outlive the run.
 */
final class RecordTable {
    private static final int PLACE = 0;
    private static final int LENGTH_AND_REFERENCES = 1;

    private final PagedMap table;
    private final PagedMap unclaimed;
    private final Segments segments;
    private final BodyFiles bodies;
    private long lastId;

    RecordTable(PageCache pages, Segments segments, BodyFiles bodies) {
        this.table = new PagedMap(pages, 2);
        this.unclaimed = new PagedMap(pages, 0);
        this.segments = segments;
        this.bodies = bodies;
    }

    long nextId() {
        return lastId + 1;
    }

    long size() {
        return table.size();
    }

    void add(Spot record) {
        check(record.id() > lastId, "record ids rise");
        lastId = record.id();
        table.insert(record.id()).setValue(PLACE, placeOf(record));
        table.setValue(LENGTH_AND_REFERENCES, (long) record.length() << Integer.SIZE);
        unclaimed.insert(record.id());
        segments.add(record);
    }

    @Nullable
    Spot find(long id) {
        return table.find(id) ? current() : null;
    }

    /** The lowest id above this one, or 0. */
    long idAfter(long id) {
        return table.seek(id + 1) ? table.key() : 0;
    }

    void retain(long id) {
        check(table.find(id), "only a live record is retained");
        long packed = table.value(LENGTH_AND_REFERENCES);
        table.setValue(LENGTH_AND_REFERENCES, packed + 1);
        if ((int) packed == 0) {
            claim(id);
        }
    }

    /** Drops one reference, or the record itself if that was the last or it is unclaimed. */
    void release(long id) {
        check(table.find(id), "only a live record is released");
        long packed = table.value(LENGTH_AND_REFERENCES);
        if ((int) packed > 1) {
            table.setValue(LENGTH_AND_REFERENCES, packed - 1);
            return;
        }
        segments.subtract(current());
        table.remove();
        bodies.detach(id);
        if ((int) packed == 0) {
            claim(id);
        }
    }

    boolean isUnclaimed(long id) {
        return unclaimed.find(id);
    }

    void releaseUnclaimed() {
        while (unclaimed.seek(Long.MIN_VALUE)) {
            release(unclaimed.key());
        }
    }

    /** Points a record at its copy, unless it has died meanwhile. */
    void relocate(Spot copy) {
        segments.add(copy);
        if (table.find(copy.id())) {
            segments.subtract(current());
            table.setValue(PLACE, placeOf(copy));
        } else {
            segments.subtract(copy);
        }
    }

    /**
     * Looks at up to {@code limit} records from an id on, and collects those that lie in the segment.
     *
     * @return the id to go on from, which is past the segment's last when there are no more
     */
    long collect(Segments.Segment segment, long fromId, int limit, List<Spot> found) {
        int left = limit;
        for (boolean more = table.seek(fromId); more && table.key() <= segment.lastId; more = table.next()) {
            if (left-- == 0) {
                return table.key();
            }
            Spot record = current();
            if (record.segment() == segment.number) {
                found.add(record);
            }
        }
        return Long.MAX_VALUE;
    }

    void save(Encoder out) {
        table.save(out.putLong(lastId));
        unclaimed.save(out);
    }

    void restore(Decoder in) {
        lastId = in.getLong();
        table.restore(in);
        unclaimed.restore(in);
    }

    private void claim(long id) {
        check(unclaimed.find(id), "a record without references is unclaimed");
        unclaimed.remove();
    }

    private Spot current() {
        long place = table.value(PLACE);
        int length = (int) (table.value(LENGTH_AND_REFERENCES) >>> Integer.SIZE);
        return new Spot(table.key(), (int) (place >> Integer.SIZE), (int) place, length);
    }

    private static long placeOf(Spot record) {
        return ((long) record.segment() << Integer.SIZE) | record.offset();
    }
}
