package io.lanner.amqp;

import io.lanner.amqp.message.Assembler;
import io.lanner.amqp.message.Codec;
import io.lanner.core.wire.Protocol;
import io.lanner.gateway.Found;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.jspecify.annotations.Nullable;

/** One message on its way out. A large one is read a part at a time, as the client takes it. */
final class Departure {
    final Found found;
    private final OutgoingDelivery delivery;
    private final Assembler assembler;
    private @Nullable ProtonBuffer unwritten;
    private int nextPart;
    private boolean fetching;

    Departure(Found found, Assembler assembler, OutgoingDelivery delivery) {
        this.found = found;
        this.assembler = assembler;
        this.delivery = delivery;
        if (!found.isLarge()) {
            unwritten = Codec.view(assembler.add(found.body()));
        }
    }

    boolean isDone() {
        return !delivery.isPartial();
    }

    /** Does what can be done now, and says whether there was anything. The link is pumped when a part has come. */
    boolean advance(ConsumerLink link) {
        if (unwritten != null) {
            delivery.streamBytes(
                    unwritten, !found.isLarge() || (long) nextPart * Protocol.BODY_PART_BYTES >= found.bodyLength());
            unwritten = unwritten.isReadable() ? unwritten : null;
            return true;
        }
        if (!fetching && link.hasRoom()) {
            fetching = true;
            link.conversation.then(
                    link.conversation.gate().part(found, nextPart++),
                    part -> {
                        fetching = false;
                        unwritten = Codec.view(assembler.add(part));
                        link.pump();
                    },
                    cause -> link.abort(delivery, cause));
        }
        return false;
    }
}
