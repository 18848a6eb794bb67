package io.lanner.amqp;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.gateway.Work;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Outcome;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.jspecify.annotations.Nullable;

/** Takes a client's messages into a queue; or with no address, each into the one that it names. */
final class ProducerLink extends InboundLink {
    private String path = "";
    private @Nullable Arrival arrival;
    private Transactions.@Nullable Open transaction;

    ProducerLink(Conversation conversation, Receiver receiver) {
        super(conversation, receiver);
    }

    @Override
    void begin() {
        Target target = receiver.getRemoteTarget() instanceof Target asked ? asked.copy() : new Target();
        path = queueAt(target.getAddress(), target.getCapabilities());
        if (target.isDynamic()) {
            makeTemporaryQueue(address -> {
                path = address;
                open(target.setAddress(address));
            });
        } else if (path.isEmpty()) {
            open(target);
        } else {
            then(
                    conversation.gate().call(new EnterpriseRequest.CheckDestination(path, false), Reply.Done.class),
                    done -> open(target));
        }
    }

    private void open(Target target) {
        receiver.setTarget(target);
        accept();
    }

    @Override
    void onBytes(IncomingDelivery delivery, Bytes bytes) {
        Arrival current = arrival != null ? arrival : new Arrival(conversation, path, delivery.getMessageFormat());
        if (transaction == null && delivery.getRemoteState() instanceof TransactionalState state) {
            transaction = conversation.transactions.find(state.getTxnId());
            if (transaction != null) {
                transaction.unfinished++;
            }
        }
        current.write(bytes, !delivery.isPartial());
        arrival = delivery.isPartial() ? current : null;
        if (arrival == null && delivery.getRemoteState() instanceof TransactionalState state) {
            sendIn(state, delivery, current);
        } else if (arrival == null) {
            send(delivery, current);
        }
    }

    private void send(IncomingDelivery delivery, Arrival whole) {
        try {
            Work work = conversation.gate().beginBatch();
            whole.addTo(work);
            conversation.then(
                    work.commit(), done -> answer(delivery, Accepted.getInstance()), cause -> refuse(delivery, cause));
        } catch (MessageQueueException e) {
            refuse(delivery, e);
        }
    }

    /** A client that has settled would never hear of a rejection. */
    private void refuse(IncomingDelivery delivery, MessageQueueException cause) {
        if (delivery.isRemotelySettled() || cause.outcome() == MessageQueueException.Outcome.UNKNOWN) {
            fail(cause);
        } else {
            answer(delivery, new Rejected(Conditions.of(cause)));
        }
    }

    private void sendIn(TransactionalState state, IncomingDelivery delivery, Arrival whole) {
        Transactions.Open open = leaveTransaction();
        if (open == null || open.hasEnded()) {
            whole.discard();
            refuse(delivery, Transactions.unknown());
            return;
        }
        Outcome outcome = Accepted.getInstance();
        try {
            whole.addTo(open.work);
        } catch (MessageQueueException e) {
            open.doom(e); // Clients do not wait for these answers, and would commit the rest.
            outcome = new Rejected(Conditions.of(e));
        }
        TransactionalState answer =
                new TransactionalState().setTxnId(state.getTxnId()).setOutcome(outcome);
        conversation.output.withoutHurry(() -> answer(delivery, answer));
    }

    private Transactions.@Nullable Open leaveTransaction() {
        Transactions.Open open = transaction;
        transaction = null;
        if (open != null) {
            open.unfinished--;
        }
        return open;
    }

    @Override
    void onAborted() {
        leaveTransaction();
        release();
    }

    /** A transaction whose message is cut off stays unfinished, and so cannot commit. */
    @Override
    void release() {
        if (arrival != null) {
            arrival.discard();
            arrival = null;
        }
    }
}
