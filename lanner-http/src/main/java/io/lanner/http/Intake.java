package io.lanner.http;

import io.lanner.core.ByteSizes;
import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a request's body, against the clock and within the memory that the gateways share. */
final class Intake {
    static final long CHUNKED = -1;

    /** Less than this is no progress, or a byte now and then would keep a connection for ever. */
    private static final int PROGRESS_BYTES = 1024;

    private final Exchange exchange;
    private final HttpServerRequest request;
    private Bytes first = Bytes.EMPTY;
    private @Nullable Encoder joined;
    private int sinceProgress;

    Intake(Exchange exchange) {
        this.exchange = exchange;
        this.request = exchange.request;
    }

    /** Netty has checked the header's form. */
    static long declaredBytes(HttpServerRequest request) {
        if (request.headers().contains(HttpHeaders.TRANSFER_ENCODING)) {
            return CHUNKED;
        }
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        return length == null ? 0 : Long.parseLong(length.strip());
    }

    static void readJson(Exchange exchange, Consumer<Fields> onWhole) {
        checkJsonSize(declaredBytes(exchange.request));
        Intake intake = new Intake(exchange);
        intake.start(
                piece -> {
                    checkJsonSize(intake.gathered().length() + piece.length());
                    intake.gather(piece);
                },
                () -> onWhole.accept(Fields.ofJson(intake.takeGathered())));
    }

    private static void checkJsonSize(long bytes) {
        if (bytes > Bounds.JSON_BYTES) {
            throw new Problem(
                    413,
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "JSON is limited to " + ByteSizes.format(Bounds.JSON_BYTES)
                            + "; send a large message by itself, as the request's body");
        }
    }

    void start(Consumer<Bytes> onPiece, Runnable onEnd) {
        String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw new Problem(
                    415,
                    ErrorCode.INVALID_PARAMETER,
                    "a Content-Encoding would be lost; send the body as it is to be stored");
        }
        request.handler(piece -> exchange.attempt(() -> {
                    sinceProgress += piece.length();
                    if (sinceProgress >= PROGRESS_BYTES) {
                        expectMore();
                    }
                    onPiece.accept(Bytes.of(piece.getBytes()));
                }))
                .endHandler(nothing -> {
                    exchange.client.expectNothing();
                    exchange.attempt(onEnd);
                });
        expectMore();
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        exchange.releaseInput();
    }

    /** The client is not to blame for the time until {@link #resume}. */
    void pause() {
        request.pause();
        exchange.client.expectNothing();
    }

    void resume() {
        if (exchange.isUnanswered() && !request.isEnded()) {
            expectMore();
            request.resume();
        }
    }

    private void expectMore() {
        sinceProgress = 0;
        exchange.client.expectWithin(exchange.client.bounds.stall());
    }

    /** Most bodies come in one piece, which is kept as it is. */
    void gather(Bytes piece) {
        exchange.reserve(piece.length());
        if (joined != null) {
            joined.putRaw(piece);
        } else if (first.length() == 0) {
            first = piece;
        } else {
            joined = new Encoder(first.length() + piece.length()).putRaw(first).putRaw(piece);
            first = Bytes.EMPTY;
        }
    }

    Bytes gathered() {
        return joined == null ? first : joined.bytes();
    }

    Bytes takeGathered() {
        Bytes all = gathered();
        first = Bytes.EMPTY;
        joined = null;
        return all;
    }
}
