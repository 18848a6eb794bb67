package io.lanner.msmq.srmp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Acknowledgment;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Arrival;
import io.lanner.engine.foreign.Landing;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.Arrivals;
import io.lanner.msmq.Station;
import io.lanner.msmq.model.MalformedException;
import io.lanner.msmq.model.MsmqMessage;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;

/** One POST from a listed machine, on the thread of whichever server has it. */
final class Reception {
    private final Station station;
    private final Receipts receipts;
    private final HttpServerRequest request;
    private final String peer;
    private final Context context = Objects.requireNonNull(Vertx.currentContext());
    private long reservedBytes;

    Reception(Station station, Receipts receipts, HttpServerRequest request, String peer) {
        this.station = station;
        this.receipts = receipts;
        this.request = request;
        this.peer = peer;
    }

    void begin() {
        String length = Objects.requireNonNullElse(request.getHeader("Content-Length"), "");
        // A page in a browser on a listed machine can set neither of these as MSMQ does.
        if (!request.method().equals(HttpMethod.POST)
                || request.getHeader("SOAPAction") == null
                || request.getHeader("Origin") != null) {
            hangUp(400, "only MSMQ's POST requests are taken here");
        } else if (!length.matches("\\d{1,18}")) {
            hangUp(411, "the request has no Content-Length");
        } else if (Long.parseLong(length) > Payload.MOST_BYTES) {
            hangUp(400, "the message is over the limit of 4 MiB");
        } else {
            read(Long.parseLong(length));
        }
    }

    private void read(long length) {
        try {
            station.memory().reserve(length);
        } catch (MessageQueueException e) {
            hangUp(500, e.getMessage());
            return;
        }
        reservedBytes = length;
        request.body().onFailure(cutShort -> release()).onSuccess(buffer -> {
            Bytes bytes = Bytes.of(buffer.getBytes());
            Post.record(
                    station.capture(),
                    request.remoteAddress(),
                    true,
                    "POST " + request.uri(),
                    request.headers(),
                    bytes);
            try {
                take(EnvelopeReader.read(
                        Payload.read(Objects.requireNonNullElse(request.getHeader("Content-Type"), ""), bytes)));
            } catch (MalformedException | MessageQueueException e) {
                hangUp(400, String.valueOf(e.getMessage()));
            }
        });
    }

    private void take(SrmpMessage srmp) {
        SrmpMessage.StreamReceipt receipt = srmp.receipt();
        SrmpMessage.Report report = srmp.report();
        if (receipt == null) {
            land(srmp);
        } else if (!receipt.source().equals(station.self())) {
            answer(400, "the receipt is for another queue manager's stream");
        } else if (report == null) {
            station.border().onOrderAcknowledged(receipt.sequence(), receipt.number());
            answer(200, "");
        } else {
            Acknowledgment outcome = Acknowledgment.of(srmp.message().content().messageClass());
            station.border()
                    .onFinalAcknowledgment(
                            receipt.sequence(),
                            receipt.number(),
                            report.of().counter(),
                            outcome,
                            () -> later(() -> answer(200, "")));
        }
    }

    private void land(SrmpMessage srmp) {
        MsmqMessage message = srmp.message();
        Arrivals.Builder builder = station.arrivals().of(message, peer).ableToWait();
        SrmpMessage.Stream stream = srmp.stream();
        if (stream != null && message.transactional() != null) {
            Slot slot = message.transactional().slot();
            builder.inStream(
                    stream.source(),
                    slot.number() == 1 && !stream.receiptsTo().isEmpty(),
                    Notation.formatName(stream.receiptsTo()));
            if (message.handling().deadLetter()) {
                builder.answeredBy(
                        new ReturnSlip("", stream.source(), slot.sequence(), slot.number(), slot.previous()));
            }
        }
        Arrival arrival = (srmp.identified() ? builder : builder.withoutId()).build();
        station.border().land(arrival, landing -> {
            if (landing instanceof Landing.Ordered place && stream != null && arrival.stream() != null) {
                UUID id = arrival.stream().id();
                station.execute(() ->
                        receipts.send(id, stream.source(), message.queues().destination(), place));
            }
            later(() -> onLanded(landing));
        });
    }

    private void onLanded(Landing landing) {
        if (landing instanceof Landing.Deferred deferred) {
            station.warn(peer + " has to keep its messages: " + deferred.reason());
            answer(500, deferred.reason());
        } else if (landing instanceof Landing.Refused refused) {
            answer(400, refused.reason());
        } else {
            answer(200, "");
        }
    }

    /** For the engine's thread, so it never throws. */
    private void later(Runnable task) {
        try {
            context.runOnContext(nothing -> task.run());
        } catch (RejectedExecutionException closed) {
            // Its sender has seen the connection end.
        }
    }

    private void hangUp(int status, String why) {
        station.warn("Closed the connection with " + peer + ": " + why);
        request.response().putHeader("Connection", "close");
        answer(status, why).onComplete(sent -> request.connection().close());
    }

    private Future<Void> answer(int status, String text) {
        release();
        HttpServerResponse response = request.response().setStatusCode(status);
        if (!text.isEmpty()) {
            response.putHeader("Content-Type", "text/plain; charset=utf-8")
                    .putHeader("X-Content-Type-Options", "nosniff");
        }
        Post.record(
                station.capture(),
                request.remoteAddress(),
                false,
                "HTTP " + status,
                response.headers(),
                Bytes.of(text.getBytes(UTF_8)));
        return response.end(text);
    }

    private void release() {
        station.memory().release(reservedBytes);
        reservedBytes = 0;
    }
}
