package io.lanner.amqp;

import io.lanner.amqp.message.Assembler;
import io.lanner.amqp.message.MessageSelector;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import java.util.ArrayDeque;
import java.util.List;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.engine.impl.ProtonDeliveryTagGenerator;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.apache.qpid.protonj2.types.transport.SenderSettleMode;
import org.jspecify.annotations.Nullable;

/** Sends a queue's messages to a client, as far as it has given credit. */
final class ConsumerLink extends Attachment {
    private static final int LARGEST_BATCH = 1000;
    private static final Symbol COPY = Symbol.valueOf("copy");

    private final Sender sender;
    private final Settlements settlements;
    private final ArrayDeque<Found> ready = new ArrayDeque<>();
    private @Nullable Feed feed;
    private @Nullable Departure departure;
    private boolean browses;
    private boolean reading;

    /** How many it asks for. It shrinks when a batch has to go back, so that none is read over and over. */
    private int appetite = 16;

    ConsumerLink(Conversation conversation, Sender sender) {
        super(conversation, sender);
        this.sender = sender;
        this.settlements = new Settlements(conversation, this);
    }

    @Override
    void begin() {
        Source source = sender.getRemoteSource() == null
                ? new Source()
                : sender.getRemoteSource().copy();
        String path = queueAt(source.getAddress(), source.getCapabilities());
        MessageSelector selector = Filters.selectorOf(source);
        if (source.isDynamic()) {
            makeTemporaryQueue(address -> open(source.setAddress(address), address, selector));
        } else if (path.isEmpty()) {
            throw new MessageQueueException(ErrorCode.QUEUE_NOT_FOUND, "a link that receives needs a queue's address");
        } else {
            // A read of nothing, so that a missing queue or right refuses the attach. Qpid JMS can hang on a link that
            // ends just after it has opened.
            Selector none = new Selector.Among(List.of());
            Gate gate = conversation.gate();
            Gate.Read trial = COPY.equals(source.getDistributionMode())
                    ? gate.peek(path, none, 1, 0)
                    : gate.receive(path, none, 1, 0);
            then(trial.result(), nothing -> open(source, path, selector));
        }
    }

    private void open(Source source, String path, @Nullable MessageSelector selector) {
        browses = COPY.equals(source.getDistributionMode());
        feed = feedFor(path, selector);
        settlements.setDefault(source.getDefaultOutcome());
        sender.setSource(source)
                .setTarget(sender.getRemoteTarget() instanceof Target target ? target : new Target())
                .setReceiverSettleMode(sender.getRemoteReceiverSettleMode())
                .setDeliveryTagGenerator(ProtonDeliveryTagGenerator.BUILTIN.SEQUENTIAL.createGenerator())
                .creditStateUpdateHandler(updated -> conversation.guarded(this::pump))
                .deliveryStateUpdatedHandler(delivery -> conversation.guarded(() -> settlements.onUpdate(delivery)))
                .open();
        pump();
    }

    private Feed feedFor(String path, @Nullable MessageSelector selector) {
        Gate gate = conversation.gate();
        if (browses) {
            return new Browse(gate, path, selector, Long.MAX_VALUE);
        }
        if (selector == null) {
            return Feed.of(gate, path, Selector.FRONT);
        }
        return selector.correlationId()
                .map(id -> Feed.of(gate, path, new Selector.Correlated(id)))
                .orElseGet(() -> new Sieve(gate, path, selector));
    }

    /** Sends what it can, and asks for more. */
    void pump() {
        if (feed == null || hasEnded()) {
            return;
        }
        while (canSend() && (departure != null ? advance(departure) : start())) {
            // Each turn writes something.
        }
        if (hasEnded()) {
            return;
        }
        if (departure == null && !ready.isEmpty()) {
            appetite = Math.max(1, appetite / 4);
            feed.putBack(List.copyOf(ready));
            ready.clear();
        }
        if (sender.getCredit() > 0 && !sender.isSendable()) {
            conversation.links.awaitWindow(this);
        }
        if (reading && (sender.isDraining() || sender.getCredit() <= 0)) {
            feed.stopWaiting();
        } else if (!reading && departure == null && canSend() && hasRoom()) {
            read(feed);
        }
    }

    /** After a drain protonj2 goes on saying that it is sendable. */
    private boolean canSend() {
        return sender.getCredit() > 0 && sender.isSendable();
    }

    /** If not, it is pumped when there is. */
    boolean hasRoom() {
        boolean full = conversation.output.isFull();
        if (full) {
            conversation.links.awaitRoom(this);
        }
        return !full;
    }

    private void read(Feed from) {
        reading = true;
        conversation.then(
                from.next(Math.min(sender.getCredit(), appetite), !sender.isDraining()),
                batch -> {
                    reading = false;
                    if (!batch.found().isEmpty() && (hasEnded() || conversation.output.isOverfull())) {
                        from.putBack(batch.found());
                    } else {
                        ready.addAll(batch.found());
                        appetite = batch.found().size() < appetite ? appetite : Math.min(2 * appetite, LARGEST_BATCH);
                    }
                    if (batch.exhausted() && !hasEnded()) {
                        sender.drained();
                    }
                    pump();
                },
                this::fail);
    }

    private boolean start() {
        Found found = ready.peek();
        if (found == null) {
            return false;
        }
        Assembler assembler = new Assembler(found, conversation.codec);
        UnsignedLong limit = sender.getRemoteMaxMessageSize();
        if (limit != null && limit.longValue() > 0 && assembler.length() > limit.longValue()) {
            close(new ErrorCondition(
                    LinkError.MESSAGE_SIZE_EXCEEDED,
                    "the next message has " + assembler.length() + " bytes, which is more than this link takes"));
            return false;
        }
        OutgoingDelivery delivery = sender.next();
        if (isPresettled()) {
            delivery.settle();
        } else if (browses) {
            delivery.deliveryStateUpdatedHandler(seen -> conversation.guarded(seen::settle));
        } else {
            settlements.expect(delivery, found);
        }
        departure = new Departure(ready.remove(), assembler, delivery);
        return true;
    }

    private boolean advance(Departure current) {
        boolean wrote = current.advance(this);
        if (current.isDone()) {
            departure = null;
            if (isPresettled() && !browses) {
                settlements.remove(current.found);
            }
        }
        return wrote;
    }

    private boolean isPresettled() {
        return sender.getSenderSettleMode() == SenderSettleMode.SETTLED
                || (browses && sender.getSenderSettleMode() != SenderSettleMode.UNSETTLED);
    }

    /** A browser does not hold the message that it is being sent, so that may go. */
    void abort(OutgoingDelivery delivery, MessageQueueException cause) {
        if (browses && cause.code() == ErrorCode.MESSAGE_NOT_FOUND && !hasEnded() && delivery.getTransferCount() == 0) {
            delivery.abort();
            departure = null;
            pump();
        } else {
            fail(cause);
        }
    }

    void rewind() {
        if (feed != null) {
            feed.rewind();
        }
    }

    @Override
    void release() {
        if (feed == null) {
            return;
        }
        feed.stopWaiting();
        if (departure != null && isPresettled()) {
            ready.addFirst(departure.found);
        }
        if (!ready.isEmpty()) {
            feed.putBack(List.copyOf(ready));
        }
        ready.clear();
        settlements.release();
    }
}
