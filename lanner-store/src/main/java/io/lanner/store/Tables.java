package io.lanner.store;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.nio.ByteBuffer;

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
        } else {
            machine.replay(Entries.change(bytes, offset));
        }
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

    void restore(Bytes saved, StateMachine machine) {
        Decoder in = new Decoder(saved);
        segments.restore(in);
        bodies.restore(in);
        records.restore(in);
        machine.restore(in);
        in.expectEnd();
    }
}
