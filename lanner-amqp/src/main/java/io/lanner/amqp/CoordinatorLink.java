package io.lanner.amqp;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transactions.Declare;
import org.apache.qpid.protonj2.types.transactions.Declared;
import org.apache.qpid.protonj2.types.transactions.Discharge;
import org.apache.qpid.protonj2.types.transactions.TxnCapability;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.jspecify.annotations.Nullable;

/** Declares and discharges local transactions. protonj2's own would hold a request of any size. */
final class CoordinatorLink extends InboundLink {
    private static final int REQUEST_BYTES = 4096;

    private final Encoder request = new Encoder(64);

    CoordinatorLink(Conversation conversation, Receiver receiver) {
        super(conversation, receiver);
    }

    @Override
    void begin() {
        receiver.setTarget(new Coordinator()
                .setCapabilities(
                        TxnCapability.LOCAL_TXN, TxnCapability.MULTI_TXNS_PER_SSN, TxnCapability.MULTI_SSNS_PER_TXN));
        accept();
    }

    @Override
    void onBytes(IncomingDelivery delivery, Bytes bytes) {
        if (request.putRaw(bytes).length() > REQUEST_BYTES) {
            close(new ErrorCondition(LinkError.MESSAGE_SIZE_EXCEEDED, "that is too long for a declare or a discharge"));
        } else if (!delivery.isPartial()) {
            try {
                carryOut(delivery, conversation.codec.valueIn(request.bytes().copy()));
            } catch (MessageQueueException e) {
                answer(delivery, new Rejected(Conditions.of(e)));
            }
            request.clear();
        }
    }

    private void carryOut(IncomingDelivery delivery, @Nullable Object wish) {
        if (wish instanceof Declare declare && declare.getGlobalId() == null) {
            Declared declared = new Declared().setTxnId(conversation.transactions.declare(this));
            if (unanswered() == 1) {
                answer(delivery, declared);
            } else { // Qpid JMS declares the next transaction along with a commit, and waits for both.
                conversation.output.withoutHurry(() -> answer(delivery, declared));
            }
        } else if (wish instanceof Discharge discharge) {
            conversation.then(
                    conversation.transactions.discharge(discharge.getTxnId(), !discharge.getFail()),
                    done -> answer(delivery, Accepted.getInstance()),
                    cause -> {
                        conversation.links.onGivenBack();
                        // Not amqp:transaction:rollback, which Qpid JMS reports as a commit in doubt.
                        answer(delivery, new Rejected(Conditions.of(cause)));
                    });
        } else {
            answer(
                    delivery,
                    new Rejected(new ErrorCondition(
                            AmqpError.NOT_IMPLEMENTED, "only local transactions can be declared and discharged")));
        }
    }

    @Override
    void onAborted() {
        request.clear();
    }

    @Override
    void release() {
        conversation.transactions.rollBackAllOf(this);
    }
}
