package io.lanner.msmq.binary;

import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Departure;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.engine.foreign.Transport;
import io.lanner.msmq.Departures;
import io.lanner.msmq.Station;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One outgoing queue's messages, on the session that all queues of that machine share. */
final class BinaryShipment implements Transport.Shipment, Session.Watcher {
    private final Station station;
    private final String destination;
    private final Transport.Listener listener;
    private @Nullable Session session;
    private boolean closed;

    BinaryShipment(Station station, String destination, Transport.Listener listener) {
        this.station = station;
        this.destination = destination;
        this.listener = listener;
    }

    void attach(Session dialled) {
        if (dialled.isClosed()) {
            listener.onBroken("the connection has closed");
        } else if (!closed) {
            session = dialled;
            dialled.watch(this);
        }
    }

    @Override
    public void onOpened(Session opened) {
        listener.onOpened();
    }

    @Override
    public void onClosed(String reason) {
        listener.onBroken(reason);
    }

    @Override
    public void send(List<Departure> batch) {
        station.execute(() -> {
            int[] left = {batch.size()};
            Runnable countDown = () -> {
                if (--left[0] == 0) {
                    listener.onBatchTaken();
                }
            };
            batch.forEach(departure -> send(departure, countDown));
        });
    }

    private void send(Departure departure, Runnable onAnswered) {
        if (session == null || closed) {
            return;
        }
        try {
            MsmqMessage message = messageOf(departure, session);
            Bytes packet = PacketWriter.write(Packet.User.of(message, MsmqMessage.NO_ID.incarnation()));
            session.outbound.send(new Outbound.Parcel(packet, message.handling().recoverable(), () -> !closed, () -> {
                if (departure.slot() == null) {
                    listener.onDelivered(departure);
                }
                onAnswered.run();
            }));
        } catch (MalformedException e) {
            listener.onRefused(departure, Departures.refusal(destination, e.getMessage()));
            closed = departure.slot() != null;
            onAnswered.run();
        }
    }

    private MsmqMessage messageOf(Departure departure, Session open) {
        MsmqMessage message = station.departures().forBinary(departure, destination);
        ReturnSlip slip = Departures.slipOf(departure);
        if (slip == null) {
            return message;
        }
        MessageId of = message.content().correlation();
        return MsmqMessage.ordering(
                message.id(),
                departure.message().sentMs(),
                true,
                new MsmqMessage.Queues(OrderAck.queueAt(open.address), "", ""),
                MsmqMessage.Content.ordering(
                        message.content().messageClass(),
                        new OrderAck(slip.sequence(), slip.number(), slip.previous(), of).write()));
    }

    @Override
    public void close() {
        station.execute(() -> {
            closed = true;
            if (session != null) {
                session.unwatch(this);
            }
        });
    }
}
