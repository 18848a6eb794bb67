package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.link.StreamFrame;
import io.lanner.store.BodyWriter;
import org.jspecify.annotations.Nullable;

/** A large body that comes from another machine, perhaps over several links. */
final class ArrivingBody {
    final StreamFrame.Stamp stamp;

    private final Local local;
    private final int bodyBytes;
    private @Nullable BodyWriter writer;
    private int parts;
    private int written;

    ArrivingBody(Local local, StreamFrame.Part first) {
        this.local = local;
        this.stamp = first.of();
        this.bodyBytes = first.bodyBytes();
        Limits.checkBody(bodyBytes);
    }

    int parts() {
        return parts;
    }

    /** Unless the first part is {@code wanted}, all are dropped. */
    void take(StreamFrame.Part part, Connection from, boolean wanted) throws Inflow.NoRoom {
        long left = bodyBytes - (long) parts * Protocol.BODY_PART_BYTES;
        if (!part.of().equals(stamp)
                || part.index() != parts
                || left <= 0
                || part.bytes().length() != Math.min(left, Protocol.BODY_PART_BYTES)) {
            throw Decoder.garbled("a large body's part is out of place, or has the wrong length");
        }
        if (parts++ == 0 && wanted) {
            writer = local.context().store().newBody();
        }
        if (writer == null) {
            return;
        }
        if (writer.ranOutOfSpace() || local.context().store().isFull()) {
            throw noSpace();
        }
        boolean last = left <= Protocol.BODY_PART_BYTES;
        local.bodies().count(from, 1);
        from.finishingUpload = last;
        writer.append(part.bytes(), last, () -> {
            written++;
            local.bodies().count(from, -1);
            from.finishingUpload &= !last;
        });
    }

    /** Hands over the durable file. */
    BodyWriter finish(int length) throws Inflow.NoRoom {
        if (length != bodyBytes || (long) parts * Protocol.BODY_PART_BYTES < bodyBytes) {
            throw Decoder.garbled("a large message came before all of its body");
        }
        if (writer == null || written < parts) {
            throw new Inflow.NoRoom("a large body has to be sent again", 0);
        }
        if (writer.ranOutOfSpace()) {
            throw noSpace();
        }
        return writer;
    }

    void discard() {
        if (writer != null) {
            writer.discard();
        }
    }

    private Inflow.NoRoom noSpace() {
        return new Inflow.NoRoom(local.admission().diskFull().getMessage(), bodyBytes);
    }
}
