package io.lanner.engine;

import io.lanner.core.DeadLetter;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.link.StreamFrame;
import io.lanner.store.BodyWriter;
import org.jspecify.annotations.Nullable;

/** A large body that comes from another machine, perhaps over several links. */
final class ArrivingBody {
    final StreamFrame.Stamp stamp;

    private final Local local;
    private final Customs customs;
    private final Bytes encoded;
    private final Envelope message;
    private final int bodyBytes;
    private Seals.@Nullable Opener opener;
    private @Nullable BodyWriter writer;
    private @Nullable DeadLetter verdict;
    private Customs.Proof proof;
    private int parts;
    private int written;

    /** It is judged before any of it is kept. Once it is refused, its parts are dropped as they come. */
    ArrivingBody(Local local, Customs customs, @Nullable Queue target, StreamFrame.Part first, Customs.Proof proof) {
        this.local = local;
        this.customs = customs;
        this.stamp = first.of();
        this.encoded = first.message().copy();
        this.message = Envelope.decode(encoded);
        this.bodyBytes = message.bodyLength();
        this.proof = proof;
        if (!message.hasSeparateBody()) {
            throw Decoder.garbled("a small body comes in parts");
        }
        Properties.check(message.properties());
        // Whether it is one of the queue's own shows only with its transfer, which is judged too.
        verdict = customs.isHandingOver(target) && !message.isSealed() ? null : customs.judge(target, message, proof);
        try {
            Seals.Opened opened = verdict == null ? customs.open(target, message) : null;
            opener = opened == null ? null : opened.opener();
        } catch (MessageQueueException e) {
            verdict = customs.refuse(message, e);
        }
    }

    int length() {
        return bodyBytes;
    }

    @Nullable
    DeadLetter verdict() {
        return verdict;
    }

    /** What its parts' signatures say of the message that follows them. */
    Customs.Proof proofFor(Bytes transferred) {
        return transferred.hasSameContent(encoded) ? proof : Customs.Proof.FORGED;
    }

    int parts() {
        return parts;
    }

    void take(StreamFrame.Part part, Customs.Proof itsProof, Connection from) throws NoRoom {
        long left = bodyBytes - (long) parts * Protocol.BODY_PART_BYTES;
        if (!part.of().equals(stamp)
                || part.index() != parts
                || left <= 0
                || part.bytes().length() != Math.min(left, Protocol.BODY_PART_BYTES)) {
            throw Decoder.garbled("a large body's part is out of place, or has the wrong length");
        }
        proof = proof.and(itsProof);
        if (parts++ == 0 && verdict == null) {
            writer = local.context().store().newBody();
        }
        if (writer == null) {
            return;
        }
        if (writer.ranOutOfSpace() || local.context().store().isFull()) {
            throw noSpace();
        }
        Bytes bytes;
        try {
            bytes = opener == null ? part.bytes() : opener.decrypt(part.index(), part.bytes());
        } catch (MessageQueueException e) {
            verdict = customs.refuse(message, e);
            discard();
            return;
        }
        boolean last = left <= Protocol.BODY_PART_BYTES;
        local.bodies().count(from, 1);
        from.finishingUpload = last;
        writer.append(bytes, last, () -> {
            written++;
            local.bodies().count(from, -1);
            from.finishingUpload &= !last;
        });
    }

    /** Hands over the durable file. */
    BodyWriter finish(int length) throws NoRoom {
        if (length != bodyBytes || (long) parts * Protocol.BODY_PART_BYTES < bodyBytes) {
            throw Decoder.garbled("a large message came before all of its body");
        }
        if (writer == null || written < parts) {
            throw new NoRoom("a large body has to be sent again", 0);
        }
        if (writer.ranOutOfSpace()) {
            throw noSpace();
        }
        return writer;
    }

    void discard() {
        if (writer != null) {
            writer.discard();
            writer = null;
        }
    }

    private NoRoom noSpace() {
        return new NoRoom(local.admission().diskFull().getMessage(), bodyBytes);
    }
}
