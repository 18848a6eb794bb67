package io.lanner.msmq.binary;

import io.lanner.core.Acknowledgment;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Arrival;
import io.lanner.engine.foreign.Landing;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.Arrivals;
import io.lanner.msmq.Station;
import io.lanner.msmq.model.MsmqMessage;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/** A session's messages on their way in. Each is acknowledged when the engine has it on disk, and all before it. */
final class Inbound {
    private static final int COUNTS = 0xFFFF;
    private static final int PENDING_BYTES = 8 << 20;
    private static final int UNSENT_ACKS = 65_536;

    /** Long enough for one order acknowledgment to cover many messages. */
    private static final long ORDER_DELAY_MS = 10;

    private static final class Pending {
        final boolean recoverable;
        boolean done;

        Pending(boolean recoverable) {
            this.recoverable = recoverable;
        }
    }

    private final Session session;
    private final Station station;
    private final String orderQueue;
    private final ArrayDeque<Pending> pending = new ArrayDeque<>();

    /** Where the streams stand for which an order acknowledgment  is due. */
    private final Map<UUID, Landing.Ordered> unanswered = new HashMap<>();

    private final AtomicBoolean flowing = new AtomicBoolean(true);
    private long pendingBytes;
    private int received;
    private int stored;
    private boolean ackIsComing;

    Inbound(Session session) {
        this.session = session;
        this.station = session.station;
        this.orderQueue = new Address.Named(new Machine(session.peer, 0), true, OrderAck.QUEUE, null, false).toString();
    }

    boolean isBehind() {
        return pending.size() > 2 * Session.WINDOW || pendingBytes > PENDING_BYTES;
    }

    /** Says whether it goes to the engine, and then releases that much memory afterwards. */
    boolean onMessage(Packet.User user, int bytes) {
        MsmqMessage message = user.message();
        Pending entry = new Pending(message.handling().recoverable());
        pending.add(entry);
        if (OrderAck.isOne(message, station.self())) {
            onOrderAck(message.content(), entry);
            return false;
        }
        Arrival arrival = arrivalOf(user);
        pendingBytes += bytes;
        session.regulate();
        station.border().land(arrival, landing -> {
            // At once, on the engine's thread, so that the next cannot overtake it.
            flowing.compareAndSet(true, !(landing instanceof Landing.Deferred));
            station.execute(() -> {
                pendingBytes -= bytes;
                station.memory().release(bytes);
                onLanded(user, arrival, landing, entry);
            });
        });
        return true;
    }

    private Arrival arrivalOf(Packet.User user) {
        MsmqMessage message = user.message();
        Arrivals.Builder arrival = station.arrivals().of(message, session.peer).onlyWhile(flowing::get);
        if (message.transactional() != null) {
            Slot slot = message.transactional().slot();
            UUID source = message.id().incarnation();
            arrival.inStream(source, slot.previous() == 0, "")
                    .answeredBy(new ReturnSlip(orderQueue, source, slot.sequence(), slot.number(), slot.previous()));
        }
        if (user.privacy() != 0) {
            arrival.refused(Acknowledgment.BAD_ENCRYPTION, "it is encrypted, and only Windows can decrypt it");
        }
        return arrival.build();
    }

    private void onOrderAck(MsmqMessage.Content content, Pending entry) {
        OrderAck ack = OrderAck.read(content.body());
        if (content.messageClass() == MsmqMessage.Content.ORDER_ACKNOWLEDGMENT) {
            station.border().onOrderAcknowledged(ack.sequence(), ack.number());
            finish(entry);
        } else {
            station.border()
                    .onFinalAcknowledgment(
                            ack.sequence(),
                            ack.number(),
                            ack.of().counter(),
                            Acknowledgment.of(content.messageClass()),
                            () -> station.execute(() -> finish(entry)));
        }
        session.regulate();
    }

    private void onLanded(Packet.User user, Arrival arrival, Landing landing, Pending entry) {
        if (landing instanceof Landing.Deferred deferred) {
            // The protocol has no other way to say so.
            if (!session.isClosed()) {
                station.warn(session.peer + " has to keep its messages: " + deferred.reason());
                session.close(deferred.reason());
            }
            return;
        }
        finish(entry);
        Arrival.Stream stream = arrival.stream();
        if (stream != null
                && landing instanceof Landing.Ordered ordered
                && ordered.number() != 0
                && unanswered.put(stream.id(), ordered) == null) {
            station.after(ORDER_DELAY_MS, () -> sendOrderAck(user, stream.id()));
        }
    }

    /** A sender that lets them pile up gets no more, and so sends again. */
    private void sendOrderAck(Packet.User of, UUID stream) {
        Landing.Ordered ordered = unanswered.remove(stream);
        if (ordered == null || session.outbound.backlog() > UNSENT_ACKS) {
            return;
        }
        UUID source = of.message().id().incarnation();
        boolean direct = of.message().queues().destination().startsWith("DIRECT=");
        Bytes body =
                new OrderAck(ordered.sequence(), ordered.number(), ordered.number() - 1, MsmqMessage.NO_ID).write();
        MsmqMessage ack = MsmqMessage.ordering(
                station.nextOwnId(),
                System.currentTimeMillis(),
                false,
                new MsmqMessage.Queues(direct ? OrderAck.queueAt(session.address) : OrderAck.queueOf(source), "", ""),
                MsmqMessage.Content.ordering(MsmqMessage.Content.ORDER_ACKNOWLEDGMENT, body));
        Bytes packet = PacketWriter.write(Packet.User.of(ack, direct ? MsmqMessage.NO_ID.incarnation() : source));
        session.outbound.send(new Outbound.Parcel(packet, false, () -> true, () -> {}));
    }

    private void finish(Pending entry) {
        entry.done = true;
        if (!ackIsComing) {
            ackIsComing = true;
            station.execute(this::acknowledge);
        }
    }

    private void acknowledge() {
        ackIsComing = false;
        while (!pending.isEmpty() && pending.element().done && !session.isClosed()) {
            int first = (stored + 1) & COUNTS;
            int count = 0;
            while (count < Integer.SIZE && !pending.isEmpty() && pending.element().done) {
                received = (received + 1) & COUNTS;
                count += pending.remove().recoverable ? 1 : 0;
            }
            stored = (stored + count) & COUNTS;
            Outbound outbound = session.outbound;
            session.write(new Packet.SessionAck(
                    received,
                    count == 0 ? 0 : first,
                    (int) ((1L << count) - 1),
                    outbound.sent(),
                    outbound.sentRecoverable(),
                    Session.WINDOW));
        }
        session.regulate();
    }
}
