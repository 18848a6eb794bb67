package io.lanner.http;

import io.lanner.gateway.Gate;
import io.lanner.gateway.Gates;
import io.lanner.gateway.json.JsonLines;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request and its answer. It ends once: when the answer has left, or the client has. */
final class Exchange {
    /** Hears whether the whole answer was written. */
    interface Ending {
        void onEnd(boolean delivered);
    }

    /** An answer this small is not counted, so that a refusal can be sent however short memory is. */
    private static final int FREE_BYTES = 4 << 10;

    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
    private static final CharSequence NO_STORE = HttpHeaders.createOptimized("no-store");
    private static final CharSequence TYPE_OPTIONS = HttpHeaders.createOptimized("X-Content-Type-Options");
    private static final CharSequence NO_SNIFF = HttpHeaders.createOptimized("nosniff");

    final Client client;
    final HttpServerRequest request;

    /** What stood for {@code :id} in the route. */
    String pathId = "";

    /** Set before an endpoint reads it. */
    Fields query = Fields.ofQuery(null);

    /** Whether its body is kept waiting until somebody is ready for it. */
    private boolean held;

    private @Nullable GatePool pool;
    private final Gates gates;
    private final List<Ending> endings = new ArrayList<>(2);
    private long reserved;
    private boolean closes;
    private boolean over;

    Exchange(Gates gates, Client client, HttpServerRequest request) {
        this.gates = gates;
        this.client = client;
        this.request = request;
    }

    boolean isSignedIn() {
        return pool != null;
    }

    /** That of whoever has signed in. */
    GatePool pool() {
        return Objects.requireNonNull(pool, "only a request with a credential gets here");
    }

    void actFor(GatePool callers) {
        pool = callers;
        callers.users++;
    }

    void holdInput() {
        held = true;
        request.pause();
    }

    void releaseInput() {
        if (held) {
            held = false;
            request.resume();
        }
    }

    boolean isUnanswered() {
        return !over && !request.response().headWritten();
    }

    /** Register it while the exchange {@link #isUnanswered}. */
    void atEnd(Ending ending) {
        endings.add(ending);
    }

    /** Counts memory until the end, or fails. */
    void reserve(long bytes) {
        gates.reserve(bytes);
        reserved += bytes;
    }

    void releaseAll() {
        gates.release(reserved);
        reserved = 0;
    }

    /** Runs a step unless the exchange has ended. What the step throws is the answer. */
    void attempt(Runnable step) {
        try {
            if (!over) {
                step.run();
            }
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    /** The same for a step that follows a result, which has to come on the event loop. */
    @SuppressWarnings("FutureReturnValueIgnored")
    <T> void after(CompletableFuture<T> result, Consumer<T> step) {
        result.whenComplete((value, failure) -> {
            if (failure == null) {
                attempt(() -> step.accept(value));
            } else {
                fail(failure);
            }
        });
    }

    /** The same for a step that has to wait while a gate is congested. */
    void whenClear(Gate gate, Runnable step) {
        if (gate.isCongested()) {
            gate.whenClear(() -> attempt(() -> whenClear(gate, step)));
        } else {
            step.run();
        }
    }

    void closeAfterAnswer() {
        closes = true;
    }

    void fail(Throwable failure) {
        Problem problem = Problem.of(failure);
        if (isUnanswered()) {
            if (problem.status == 503 || problem.status == 429) {
                request.response().putHeader(HttpHeaders.RETRY_AFTER, "1");
            }
            // A browser logs each failing status as an error of the page, although the page has dealt with it.
            head(request.headers().contains("Prefer", "problem-in-body", true) ? 200 : problem.status)
                    .putHeader(HttpHeaders.CONTENT_TYPE, "application/problem+json");
            finish(Json.render(problem::write));
        } else if (!over && !request.response().ended()) {
            client.drop(); // Only a body that falls short can tell it now.
        }
    }

    void answer(int status, JsonLines.Content content) {
        answer(status, JSON, Json.render(content));
    }

    void answer(int status, CharSequence type, Buffer body) {
        if (request.method().equals(HttpMethod.GET)) { // Any other has had its effect, and has to say so.
            reserveAnswer(body.length());
        }
        head(status).putHeader(HttpHeaders.CONTENT_TYPE, type);
        finish(body);
    }

    void answerNothing() {
        head(204);
        finish(Buffer.buffer(0));
    }

    void reserveAnswer(int bytes) {
        if (bytes > FREE_BYTES) {
            reserve(bytes);
        }
    }

    HttpServerResponse head(int status) {
        HttpServerResponse response = request.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
                .putHeader(TYPE_OPTIONS, NO_SNIFF);
        closes |= hasUnreadBody();
        return closes ? response.putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE) : response;
    }

    /** Runs the next step when this piece of the body has left. */
    void write(Buffer piece, Runnable next) {
        client.expectWithin(client.bounds.stall());
        request.response().write(piece).onSuccess(nothing -> {
            client.expectNothing();
            attempt(next);
        });
    }

    void finish(Buffer last) {
        client.expectWithin(client.bounds.stall());
        if (hasUnreadBody()) {
            // Closing with input unread would reset the connection, and could take the answer with it.
            request.handler(ignored -> {})
                    .endHandler(nothing -> client.connection.close())
                    .resume();
        }
        releaseInput();
        request.response().end(last).onComplete(written -> {
            client.exchanges.remove(this);
            end(written.succeeded());
            if (closes && !hasUnreadBody()) {
                client.connection.close();
            } else if (!closes && client.exchanges.isEmpty()) {
                client.expectWithin(client.bounds.idle());
            }
        });
    }

    private boolean hasUnreadBody() {
        return !request.isEnded() && request.decoderResult().isSuccess() && Intake.declaredBytes(request) != 0;
    }

    void end(boolean delivered) {
        if (!over) {
            over = true;
            if (pool != null) {
                pool.users--;
            }
            releaseAll();
            endings.forEach(ending -> ending.onEnd(delivered));
        }
    }
}
