package io.lanner.store;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The store's own state: what a checkpoint saves and the log brings up to date. Engine thread only. */
record Tables(PageCache pages, Segments segments, BodyFiles bodies, RecordTable records) {
    static Tables empty(PageCache pages, Geometry geometry) {
        Segments segments = new Segments(geometry.segmentBytes());
        BodyFiles bodies = new BodyFiles(pages);
        return new Tables(pages, segments, bodies, new RecordTable(pages, segments, bodies));
    }

    /** Takes in a record of the log, whether just written or replayed. */
    void addRecord(int segment, ByteBuffer bytes, int offset) {
        long id = Entries.id(bytes, offset);
        records.add(new Spot(id, segment, offset, Entries.length(bytes, offset)));
        bodies.attach(id, Entries.bodyFile(bytes, offset));
    }

    void replay(int segment, ByteBuffer bytes, int offset, StateMachine machine) {
        if (Entries.isRecord(bytes, offset)) {
            addRecord(segment, bytes, offset);
            return;
        }
        Bytes change = Entries.change(bytes, offset);
        // A replica's log is replayed only by those who take it for a lone one, and they drop what asides would.
        if (!Asides.is(change)) {
            machine.replay(change);
        }
    }

    /** Drops the records and bodies that were written for commits which can no longer come. */
    void dropUnfinished() {
        records.releaseUnclaimed();
        bodies.expected().forEach(bodies::abandon);
    }

    /** About what the next checkpoint will free. */
    long deadBytes() {
        return segments.deadBytes() + bodies.deadBytes();
    }

    Bytes save(StateMachine machine) {
        Encoder out = new Encoder(4096);
        segments.save(out);
        bodies.save(out);
        records.save(out);
        machine.save(out);
        return out.bytes();
    }

    /** What a replica's checkpoint has after that: the bodies that it expects, and then {@link #withMark its mark}. */
    Bytes saveAsReplica(StateMachine machine) {
        return new Encoder(4096)
                .putRaw(save(machine))
                .putList(bodies.expected(), (file, out) -> out.putLong(file))
                .bytes();
    }

    static Bytes withMark(Bytes saved, Bytes mark) {
        return new Encoder(saved.length()).putRaw(saved).putBytes(mark).bytes();
    }

    /** Returns the mark, if a replica has saved it. */
    @Nullable
    Bytes restore(Bytes saved, StateMachine machine) {
        Decoder in = new Decoder(saved);
        segments.restore(in);
        bodies.restore(in);
        records.restore(in);
        machine.restore(in);
        if (!in.hasMore()) {
            return null;
        }
        in.getList(Decoder::getLong).forEach(bodies::expect);
        Bytes mark = in.getBytes().copy();
        in.expectEnd();
        return mark;
    }
}
