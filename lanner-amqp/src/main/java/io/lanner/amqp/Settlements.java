package io.lanner.amqp;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Disposal;
import io.lanner.gateway.Found;
import io.lanner.gateway.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Modified;
import org.apache.qpid.protonj2.types.messaging.Outcome;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;

/** Carries out what a consumer decides about the messages that it was sent. */
final class Settlements {
    /** So that one request stays far below a frame. */
    private static final int BATCH = 4096;

    private static final Modified FAILED = new Modified(true, false);

    private final Conversation conversation;
    private final ConsumerLink link;
    private final Map<OutgoingDelivery, Found> undecided = new LinkedHashMap<>();
    private List<Found> accepted = new ArrayList<>();
    private List<OutgoingDelivery> awaitingRemoval = new ArrayList<>();
    private List<OutgoingDelivery> decided = new ArrayList<>();
    private Set<OutgoingDelivery> takenBack = Set.of();
    private Outcome defaultOutcome = FAILED;

    Settlements(Conversation conversation, ConsumerLink link) {
        this.conversation = conversation;
        this.link = link;
    }

    /** What a settlement with no outcome means. A link that ends gives its messages back whatever this says. */
    void setDefault(@Nullable Outcome outcome) {
        defaultOutcome = outcome == null ? FAILED : outcome;
    }

    void expect(OutgoingDelivery delivery, Found found) {
        undecided.put(delivery, found.withoutContent());
    }

    void onUpdate(OutgoingDelivery delivery) {
        DeliveryState state = delivery.getRemoteState();
        Outcome stated = state instanceof TransactionalState within
                ? within.getOutcome()
                : state instanceof Outcome plain ? plain : null;
        Found found = stated != null || delivery.isRemotelySettled() ? undecided.remove(delivery) : null;
        if (found == null) {
            if (takenBack.contains(delivery)) {
                conversation.transactions.doom(state, "its link ended, and one of its messages went back to its queue");
            }
            return;
        }
        Outcome outcome = stated == null ? defaultOutcome : stated;
        Disposal disposal = disposalFor(outcome);
        if (disposal == null) {
            conversation
                    .gate()
                    .giveBack(List.of(found), outcome instanceof Modified modified && modified.isDeliveryFailed());
            link.rewind();
            settleSoon(delivery);
        } else if (state instanceof TransactionalState within) {
            join(within, found, disposal);
            settleSoon(delivery);
        } else if (outcome instanceof Accepted) {
            remove(found);
            if (delivery.isRemotelySettled()) {
                settle(delivery, state);
            } else {
                awaitingRemoval.add(delivery);
            }
        } else {
            Work work = conversation.gate().beginBatch();
            work.remove(found, disposal);
            conversation.then(work.commit(), done -> settle(delivery, state), link::fail);
        }
    }

    /** Null if the message goes back. One that is undeliverable here would come straight back to the same link. */
    private static @Nullable Disposal disposalFor(Outcome outcome) {
        if (outcome instanceof Rejected rejected) {
            ErrorCondition error = rejected.getError();
            return Disposal.reject(
                    error == null
                            ? ""
                            : Objects.requireNonNullElse(error.getDescription(), String.valueOf(error.getCondition())));
        }
        if (outcome instanceof Modified modified && modified.isUndeliverableHere()) {
            return Disposal.reject("its receiver found it undeliverable");
        }
        return outcome instanceof Accepted ? Disposal.REMOVE : null;
    }

    private void join(TransactionalState state, Found found, Disposal disposal) {
        Transactions.Open transaction = conversation.transactions.find(state.getTxnId());
        try {
            if (transaction == null) {
                throw Transactions.unknown();
            }
            if (disposal.equals(Disposal.REMOVE)) {
                transaction.work.remove(found);
            } else {
                transaction.work.remove(found, disposal);
            }
            transaction.hasReceived = true;
        } catch (MessageQueueException e) {
            conversation.gate().giveBack(List.of(found), true);
            if (transaction == null) {
                link.fail(e);
            } else {
                transaction.doom(e);
            }
        }
    }

    /** Together with the others of this turn. */
    void remove(Found found) {
        if (accepted.size() >= BATCH) {
            flush();
        }
        if (accepted.isEmpty()) {
            conversation.later(this::flush);
        }
        accepted.add(found);
    }

    private void flush() {
        if (!accepted.isEmpty()) {
            List<OutgoingDelivery> waiting = awaitingRemoval;
            conversation.then(
                    conversation.gate().acknowledge(accepted),
                    done -> waiting.forEach(delivery -> settle(delivery, Accepted.getInstance())),
                    link::fail);
            accepted = new ArrayList<>();
            awaitingRemoval = new ArrayList<>();
        }
    }

    /** protonj2 is going through a range of deliveries, and would skip some if one that it holds were settled now. */
    private void settleSoon(OutgoingDelivery delivery) {
        if (delivery.isRemotelySettled()) {
            settle(delivery, delivery.getRemoteState());
            return;
        }
        if (decided.isEmpty()) {
            conversation.later(() -> {
                List<OutgoingDelivery> all = decided;
                decided = new ArrayList<>();
                all.forEach(each -> settle(each, each.getRemoteState()));
            });
        }
        decided.add(delivery);
    }

    private void settle(OutgoingDelivery delivery, @Nullable DeliveryState state) {
        if (!link.hasEnded()) {
            delivery.disposition(state, true);
        }
    }

    void release() {
        flush();
        if (!undecided.isEmpty()) {
            conversation.gate().giveBack(List.copyOf(undecided.values()), true);
            takenBack = Set.copyOf(undecided.keySet());
            undecided.clear();
            conversation.links.onGivenBack();
        }
    }
}
