package io.lanner.store;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.io.IOException;

/**
 * What a leading store tells its followers beside records and the owner's changes: all that a lone one does without logging it. They
 * travel as changes whose first byte is 0, which an owner's must not be.
 */
final class Asides {
    private static final int RECORD_DROPPED = 1;
    private static final int BODY_PART = 2;
    private static final int BODY_DROPPED = 3;
    private static final int TALLY = 4;

    private Asides() {}

    static boolean is(Bytes change) {
        return change.array()[change.offset()] == 0;
    }

    static Bytes recordDropped(long record) {
        return start(RECORD_DROPPED, record, 0).bytes();
    }

    static Bytes bodyPart(long file, int part, Bytes bytes) {
        return start(BODY_PART, file, bytes.length()).putInt(part).putRaw(bytes).bytes();
    }

    static Bytes bodyDropped(long file) {
        return start(BODY_DROPPED, file, 0).bytes();
    }

    /** With it a follower that has come to differ finds that out long before it leads. */
    static Bytes tally(long records) {
        return start(TALLY, records, 0).bytes();
    }

    private static Encoder start(int type, long subject, int moreBytes) {
        return new Encoder(16 + moreBytes).putByte(0).putByte(type).putLong(subject);
    }

    static void follow(Bytes aside, Tables tables, Disk disk) throws IOException {
        Decoder in = new Decoder(aside);
        int type = in.getShort();
        long subject = in.getLong();
        switch (type) {
            case RECORD_DROPPED -> tables.records().release(subject);
            case BODY_PART -> {
                int part = in.getInt();
                tables.bodies().expect(subject);
                try (DiskFile file = disk.open(BodyFiles.nameOf(subject), Disk.Access.WRITE)) {
                    file.write(
                            BodyFiles.seal(subject, part, BodyFiles.unsealed(in.getRest()))
                                    .rewind(),
                            BodyFiles.offsetOf(part));
                }
            }
            case BODY_DROPPED -> tables.bodies().abandon(subject);
            case TALLY ->
                Checks.check(tables.records().size() == subject, "a follower holds as many records as its leader");
            default -> throw Decoder.garbled("unknown word from the leading replica, " + type);
        }
    }
}
