package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.core.ErrorCode;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.gateway.json.Values;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Requests that stay open for as long as their client lives, so that what it holds needs no renewing and is freed when it dies. */
final class Holders {
    /** Keeps proxies from closing the connection, and lets TCP find out that a client's machine has gone. */
    private static final long HEARTBEAT_MS = 15_000;

    /** One such request. Each takes a connection, which bounds them. */
    static final class Holder {
        final UUID id = UUID.randomUUID();
        final Set<Leases.Lease> leases = new LinkedHashSet<>();
        private final Exchange exchange;
        private final @Nullable String exclusivePath;
        private long heartbeat = -1;
        private long limit = -1;
        private boolean ended;

        private Holder(Exchange exchange, @Nullable String exclusivePath) {
            this.exchange = exchange;
            this.exclusivePath = exclusivePath;
        }

        boolean hasEnded() {
            return ended;
        }

        long claimOn(String path) {
            if (!path.equals(exclusivePath)) {
                throw Problem.invalid("that holder was not opened with exclusive=" + path);
            }
            return id.getLeastSignificantBits(); // Never 0: the variant bits are set.
        }

        private CompletableFuture<Reply.Done> claim(boolean held) {
            return exclusivePath == null
                    ? CompletableFuture.completedFuture(new Reply.Done())
                    : exchange.pool()
                            .leasing
                            .gate()
                            .call(new Request.Exclusive(exclusivePath, claimOn(exclusivePath), held), Reply.Done.class);
        }
    }

    private final Vertx vertx;
    private final Leases leases;
    private final Map<UUID, Holder> open = new HashMap<>();

    Holders(Vertx vertx, Leases leases) {
        this.vertx = vertx;
        this.leases = leases;
    }

    void addTo(Routes routes) {
        routes.add(POST, "/api/holder", this::open);
        routes.add(DELETE, "/api/holder", (exchange, query, body) -> {
            UUID id = query.required("holder", Values::guid);
            return () -> {
                Holder holder = find(exchange, id);
                if (holder == null) {
                    exchange.answerNothing();
                } else {
                    exchange.after(close(holder), freed -> exchange.answerNothing());
                }
            };
        });
    }

    static Problem gone() {
        return new Problem(410, ErrorCode.INVALID_HANDLE, "that holder has ended; open another");
    }

    Holder get(Exchange exchange, UUID id) {
        Holder holder = find(exchange, id);
        if (holder == null) {
            throw gone();
        }
        return holder;
    }

    private @Nullable Holder find(Exchange exchange, UUID id) {
        Holder holder = open.get(id);
        return holder != null && holder.exchange.pool().equals(exchange.pool()) ? holder : null;
    }

    private Runnable open(Exchange exchange, Fields query, Fields body) {
        Holder holder = new Holder(
                exchange,
                query.parsed("exclusive", Address::parse).map(Address::toString).orElse(null));
        Optional<Duration> timeout = query.duration("timeout");
        return () -> {
            open.put(holder.id, holder);
            exchange.atEnd(delivered -> {
                CompletableFuture<?> unused = release(holder);
            });
            exchange.after(holder.claim(true), claimed -> {
                exchange.head(200)
                        .setChunked(true)
                        .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain")
                        .putHeader("Lanner-Holder", holder.id.toString());
                beat(holder);
                timeout.ifPresent(time -> holder.limit = vertx.setTimer(Math.max(1, time.toMillis()), fired -> {
                    CompletableFuture<?> unused = close(holder);
                }));
            });
        };
    }

    private void beat(Holder holder) {
        if (holder.exchange.pool().caller.hasEnded()) {
            holder.exchange.client.drop();
            return;
        }
        holder.exchange.write(Buffer.buffer("\n"), () -> {
            if (!holder.ended) {
                holder.heartbeat = vertx.setTimer(HEARTBEAT_MS, fired -> beat(holder));
            }
        });
    }

    private CompletableFuture<?> close(Holder holder) {
        CompletableFuture<?> freed = release(holder);
        holder.exchange.finish(Buffer.buffer(0));
        return freed;
    }

    /** Never fails: a claim that cannot be given up has gone with its queue, its link or its gate. */
    private CompletableFuture<?> release(Holder holder) {
        if (open.remove(holder.id) == null) {
            return CompletableFuture.completedFuture(true);
        }
        holder.ended = true;
        vertx.cancelTimer(holder.heartbeat);
        vertx.cancelTimer(holder.limit);
        List.copyOf(holder.leases).forEach(leases::expire);
        try {
            return holder.claim(false).handle((done, failure) -> true);
        } catch (RuntimeException noGate) {
            return CompletableFuture.completedFuture(true);
        }
    }
}
