package io.lanner.msmq.srmp;

import io.lanner.core.Acknowledgment;
import io.lanner.core.Texts;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Departure;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.engine.foreign.Transport;
import io.lanner.msmq.Departures;
import io.lanner.msmq.Station;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import io.vertx.core.http.HttpClientConnection;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One outgoing queue's messages, on a connection of their own. Each is posted when the one before has been answered. */
final class SrmpShipment implements Transport.Shipment {
    private static final String RECEIPTS = "./private$/order_queue$";

    private final Station station;
    private final String destination;
    private final Transport.Listener listener;
    private final ArrayDeque<Iterator<Departure>> batches = new ArrayDeque<>();
    private @Nullable HttpClientConnection connection;
    private boolean busy;
    private boolean closed;

    SrmpShipment(Station station, String destination, Transport.Listener listener) {
        this.station = station;
        this.destination = destination;
        this.listener = listener;
    }

    void attach(HttpClientConnection opened) {
        connection = opened;
        if (closed) {
            opened.close();
            return;
        }
        opened.exceptionHandler(this::onFailure)
                .closeHandler(nothing -> station.execute(() -> fail("the other end closed the connection")));
        listener.onOpened();
    }

    void onFailure(Throwable failure) {
        fail(Post.explain(failure));
    }

    private void fail(String reason) {
        if (!closed) {
            closed = true;
            listener.onBroken(Texts.shown(reason));
        }
    }

    @Override
    public void send(List<Departure> batch) {
        station.execute(() -> {
            batches.add(batch.iterator());
            postNext();
        });
    }

    private void postNext() {
        while (!busy && !closed && connection != null && !batches.isEmpty()) {
            if (batches.element().hasNext()) {
                post(batches.element().next(), connection);
            } else {
                batches.remove();
                listener.onBatchTaken();
            }
        }
    }

    private void post(Departure departure, HttpClientConnection open) {
        Post post;
        try {
            post = Post.of(messageOf(departure));
        } catch (MalformedException e) {
            listener.onRefused(departure, Departures.refusal(destination, e.getMessage()));
            closed = departure.slot() != null;
            return;
        }
        busy = true;
        open.request(post.options())
                .compose(request -> post.send(request, station.capture()))
                .onSuccess(answer -> onAnswer(departure, answer))
                .onFailure(this::onFailure);
    }

    /** A stream's message waits even after a 400. Those behind it could not start the stream, and the cause is often a host's name. */
    private void onAnswer(Departure departure, Post.Answer answer) {
        busy = false;
        if (answer.status() == 400 && departure.slot() == null) {
            listener.onRefused(departure, Departures.refusal(destination, Texts.shown(answer.toString())));
        } else if (answer.status() != 200) {
            fail(answer.toString());
        } else if (departure.slot() == null) {
            listener.onDelivered(departure);
        }
        postNext();
    }

    private SrmpMessage messageOf(Departure departure) {
        MsmqMessage message = station.departures().forSrmp(departure, destination);
        MsmqMessage.Content content = message.content();
        Acknowledgment outcome = departure.message().terms().acknowledgment();
        SrmpMessage.Report report = outcome == null || outcome == Acknowledgment.REPORT
                ? null
                : new SrmpMessage.Report(message.times().sent(), content.correlation());
        ReturnSlip slip = Departures.slipOf(departure);
        if (slip != null) {
            MsmqMessage last = MsmqMessage.ordering(
                    message.id(),
                    departure.message().sentMs(),
                    true,
                    new MsmqMessage.Queues(slip.address(), "", ""),
                    MsmqMessage.Content.ordering(content.messageClass(), Bytes.EMPTY));
            return new SrmpMessage(
                    last,
                    true,
                    null,
                    report,
                    new SrmpMessage.StreamReceipt(slip.source(), slip.sequence(), slip.number()));
        }
        SrmpMessage.Stream stream = departure.slot() == null
                ? null
                : new SrmpMessage.Stream(
                        station.self(),
                        departure.slot().number() == 1 ? station.departures().urlOf(RECEIPTS) : "");
        return new SrmpMessage(message, true, stream, report, null);
    }

    @Override
    public void close() {
        station.execute(() -> {
            closed = true;
            if (connection != null) {
                connection.close();
            }
        });
    }
}
