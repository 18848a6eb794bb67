package io.lanner.amqp;

import io.lanner.amqp.message.Codec;
import io.lanner.core.Limits;
import io.lanner.core.wire.Bytes;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.jspecify.annotations.Nullable;

/** A link that the client sends on. It keeps the client supplied with credit, and within it. */
abstract class InboundLink extends Attachment {
    private static final int CREDIT = 2000;

    final Receiver receiver;
    private int granted;
    private int unanswered;

    InboundLink(Conversation conversation, Receiver receiver) {
        super(conversation, receiver);
        this.receiver = receiver;
        receiver.deliveryReadHandler(delivery -> conversation.guarded(() -> onTransfer(delivery)));
    }

    /** Takes the next piece of a delivery. Once one is whole it has to be {@linkplain #answer answered}. */
    abstract void onBytes(IncomingDelivery delivery, Bytes bytes);

    /** The delivery that was under way has been withdrawn. */
    abstract void onAborted();

    final void accept() {
        receiver.setSource(receiver.getRemoteSource())
                .setMaxMessageSize(UnsignedLong.valueOf((long) Limits.BODY_BYTES + Limits.PROPERTY_BYTES))
                .open();
        topUp();
    }

    final void answer(IncomingDelivery delivery, @Nullable DeliveryState state) {
        if (!hasEnded()) {
            delivery.disposition(state, true);
            unanswered--;
            topUp();
        }
    }

    final int unanswered() {
        return unanswered;
    }

    private void topUp() {
        int room = CREDIT - granted - unanswered;
        if (room >= CREDIT / 2) {
            granted += room;
            receiver.addCredit(room);
        }
    }

    private void onTransfer(IncomingDelivery delivery) {
        ProtonBuffer bytes = delivery.readAll();
        if (granted == 0) {
            conversation.close(
                    new ErrorCondition(LinkError.TRANSFER_LIMIT_EXCEEDED, "a message was sent without credit"));
            return;
        }
        if (delivery.isAborted() || !delivery.isPartial()) {
            granted--;
            unanswered++;
        }
        if (hasEnded()) {
            conversation.transactions.doom(
                    delivery.getRemoteState(), "one of its messages came on a link that had ended");
            return;
        }
        if (delivery.isAborted()) {
            onAborted();
            answer(delivery, null);
        } else {
            onBytes(delivery, bytes == null ? Bytes.EMPTY : Codec.copy(bytes));
        }
    }
}
