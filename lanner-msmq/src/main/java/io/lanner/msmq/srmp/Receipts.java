package io.lanner.msmq.srmp;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Landing;
import io.lanner.msmq.Station;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClient;
import io.vertx.core.net.SocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Tells senders how far their streams have come. Nothing is stored: a sender that hears nothing sends again, and so asks again. */
final class Receipts {
    /** Long enough for one receipt to cover many messages. */
    private static final long DELAY_MS = 20;

    private static final long RETRY_MS = 500;
    private static final int TRIES = 6;

    private record Due(UUID source, String destination, Landing.Ordered place) {}

    private final Station station;
    private final HttpClient client;

    /** A stream is here for as long as one of its receipts waits or is under way. */
    private final Map<UUID, Due> due = new HashMap<>();

    Receipts(Station station, HttpClient client) {
        this.station = station;
        this.client = client;
    }

    void send(UUID stream, UUID source, String destination, Landing.Ordered place) {
        if (place.number() != 0 && due.put(stream, new Due(source, destination, place)) == null) {
            station.after(DELAY_MS, () -> post(stream, TRIES));
        }
    }

    @SuppressWarnings("ReferenceEquality") // An equal one that is newer answers a repeat, and has to go too.
    private void post(UUID stream, int tries) {
        Due receipt = Objects.requireNonNull(due.get(stream));
        attempt(receipt).onComplete(result -> {
            boolean taken = result.succeeded() && result.result().status() == 200;
            if (!taken && tries > 1) {
                station.after(RETRY_MS, () -> post(stream, tries - 1));
            } else if (taken && due.get(stream) != receipt) {
                station.after(DELAY_MS, () -> post(stream, TRIES));
            } else {
                due.remove(stream);
            }
            if (!taken && tries == 1) {
                station.warn(
                        "A stream's receipt did not reach " + receipt.place().receiptsTo() + ": "
                                + (result.failed() ? Post.explain(result.cause()) : result.result()));
            }
        });
    }

    private Future<Post.Answer> attempt(Due receipt) {
        Landing.Ordered place = receipt.place();
        MsmqMessage message = MsmqMessage.ordering(
                station.nextOwnId(),
                System.currentTimeMillis(),
                false,
                new MsmqMessage.Queues(place.receiptsTo(), "", receipt.destination()),
                MsmqMessage.Content.ordering(MsmqMessage.Content.ORDER_ACKNOWLEDGMENT, Bytes.EMPTY));
        try {
            Post post = Post.of(new SrmpMessage(
                    message,
                    true,
                    null,
                    null,
                    new SrmpMessage.StreamReceipt(receipt.source(), place.sequence(), place.number())));
            return station.locate(post.target().host(), post.target().port())
                    .compose(address ->
                            client.request(post.options().setServer(SocketAddress.inetSocketAddress(address))))
                    .compose(request -> post.send(request, station.capture()));
        } catch (MalformedException e) {
            return Future.failedFuture(e);
        }
    }
}
