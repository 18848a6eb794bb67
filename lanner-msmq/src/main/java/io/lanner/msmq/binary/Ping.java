package io.lanner.msmq.binary;

import static io.lanner.msmq.model.MalformedException.check;

import io.lanner.core.wire.Bytes;
import io.lanner.msmq.model.Fields;
import io.netty.buffer.Unpooled;
import java.util.UUID;

/** The datagram that Windows XP and Server 2003 want answered before they connect. */
record Ping(int flags, long cookie, UUID manager) {
    private static final int SIGNATURE = 0x5548;
    private static final int FROM_CLIENT = 1;

    static Ping read(Bytes bytes) {
        Fields in = new Fields(bytes);
        int flags = in.u16();
        check(in.u16() == SIGNATURE, "a datagram is no ping");
        return new Ping(flags, in.u32(), in.guid());
    }

    Ping answerOf(UUID self) {
        return new Ping(flags & FROM_CLIENT, cookie, self);
    }

    Bytes write() {
        return Fields.contentOf(Fields.write(
                manager,
                Unpooled.buffer(24).writeShortLE(flags).writeShortLE(SIGNATURE).writeIntLE((int) cookie)));
    }
}
