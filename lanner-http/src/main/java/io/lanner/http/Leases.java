package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Usage;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import io.lanner.gateway.json.Values;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The messages that clients hold, and how recent leases have ended. All of it is forgotten at a restart. */
final class Leases {
    static final Duration DEFAULT_TERM = Duration.ofSeconds(30);
    private static final Duration LONGEST_TERM = Duration.ofDays(1);

    /** Ended leases, and the ids that their transactions have sent, together. */
    private static final int REMEMBERED = 200_000;

    private static final long NO_TIMER = -1;
    private static final String EXPIRY = "expiry";
    private static final String RETIRED = "retired";

    /** What a receive asks for. With a holder, the lease lasts as long as that does. */
    record Terms(UUID id, Duration term, Holders.@Nullable Holder holder) {}

    /** A message that is locked for a client. */
    static final class Lease {
        final UUID id;
        final GatePool pool;
        final Gate gate;
        final Found held;
        private final Holders.@Nullable Holder holder;
        private Duration term;
        private long timer = NO_TIMER;

        private Lease(GatePool pool, Gate gate, Found held, Terms terms) {
            this.id = terms.id();
            this.holder = terms.holder();
            this.pool = pool;
            this.gate = gate;
            this.held = held;
            this.term = terms.term();
        }
    }

    /**
     * How a lease ended.
     *
     * @param request what ended it; the same request gets the same result again
     * @param removes whether the message is gone if that succeeded
     */
    record End(String request, boolean removes, CompletableFuture<Sent> result, int weight) {
        static End returned(String request) {
            return new End(request, false, CompletableFuture.completedFuture(Sent.NOTHING), 1);
        }
    }

    /** A lease is unknown to any credential but the one that took it. */
    private record Name(Caller caller, UUID id) {
        static Name of(Lease lease) {
            return new Name(lease.pool.caller, lease.id);
        }
    }

    private final Vertx vertx;
    private final Map<Name, Lease> open = new HashMap<>();
    private final Map<Name, End> ended = new LinkedHashMap<>();
    private int remembered;

    Leases(Vertx vertx) {
        this.vertx = vertx;
    }

    static Optional<Duration> readTerm(Fields query) {
        return query.parsed("lease", text -> {
            Duration term = Values.duration(text);
            if (term.isZero() || term.compareTo(LONGEST_TERM) > 0) {
                throw new IllegalArgumentException("a lease lasts from 1ms to " + Values.format(LONGEST_TERM));
            }
            return term;
        });
    }

    int count() {
        return open.size();
    }

    /** Its time starts when the answer has left, so that a long download cannot outlast it. */
    Lease grant(Exchange exchange, Gate gate, Found found, Terms terms) {
        GatePool pool = exchange.pool();
        try {
            checkUnused(exchange, terms.id());
            if (terms.holder() != null && terms.holder().hasEnded()) {
                throw Holders.gone();
            }
            if (open.size() >= Bounds.LEASES) {
                throw Problem.busy(Bounds.LEASES, "leases");
            }
            pool.caller.usage().take(Usage.Of.LEASES, 1);
        } catch (RuntimeException refusal) {
            gate.giveBack(List.of(found), false);
            throw refusal;
        }
        Lease lease = new Lease(pool, gate, found.withoutContent(), terms);
        if (lease.holder != null) {
            lease.holder.leases.add(lease);
        }
        open.put(Name.of(lease), lease);
        pool.users++;
        exchange.atEnd(delivered -> {
            boolean seen = exchange.request.response().headWritten()
                    && exchange.request.response().getStatusCode() == 200;
            if (open.containsKey(Name.of(lease)) && delivered && seen) {
                if (lease.holder == null) {
                    renew(lease, Optional.empty());
                }
            } else if (open.containsKey(Name.of(lease))) {
                giveBack(lease, EXPIRY, seen);
            }
        });
        return lease;
    }

    void checkUnused(Exchange exchange, UUID id) {
        Name name = new Name(exchange.pool().caller, id);
        if (open.containsKey(name) || ended.containsKey(name)) {
            throw new Problem(409, ErrorCode.NAME_TAKEN, "the leaseId " + id + " has been used; choose a new one");
        }
    }

    /** Keeps a receive that is still under way from taking a message under an id that its client has given up. */
    void retire(Exchange exchange, UUID id) {
        Name name = new Name(exchange.pool().caller, id);
        if (!open.containsKey(name) && !ended.containsKey(name)) {
            remember(name, End.returned(RETIRED));
        }
    }

    void expire(Lease lease) {
        giveBack(lease, EXPIRY, true);
    }

    /** Hands them over to a commit of that many sends, and returns its result. */
    CompletableFuture<Sent> endTogether(List<Lease> held, String request, CompletableFuture<Sent> commit, int sends) {
        CompletableFuture<Sent> result = commit.thenApply(Leases::unlessSkipped);
        held.forEach(lease -> end(lease, new End(request, true, result, 1 + sends / held.size())));
        return result;
    }

    /** Success would say that the leases were committed. */
    private static Sent unlessSkipped(Sent sent) {
        if (sent.duplicate()) {
            throw new Problem(
                    409,
                    ErrorCode.POSITION_MISMATCH,
                    "the idempotency key was used by another request; nothing was sent, and the leased messages have gone back");
        }
        return sent;
    }

    /** Returns its term. */
    Duration renew(Lease lease, Optional<Duration> term) {
        lease.term = term.orElse(lease.term);
        vertx.cancelTimer(lease.timer);
        lease.timer = vertx.setTimer(lease.term.toMillis(), timer -> expire(lease));
        return lease.term;
    }

    void giveBack(Lease lease, String request, boolean seen) {
        lease.gate.giveBack(List.of(lease.held), seen);
        end(lease, End.returned(request));
    }

    void end(Lease lease, End end) {
        vertx.cancelTimer(lease.timer);
        if (open.remove(Name.of(lease)) != null) {
            lease.pool.users--;
            lease.pool.caller.usage().add(Usage.Of.LEASES, -1);
        }
        if (lease.holder != null) {
            lease.holder.leases.remove(lease);
        }
        remember(Name.of(lease), end);
    }

    private void remember(Name name, End end) {
        ended.put(name, end);
        remembered += end.weight();
        for (Iterator<End> oldest = ended.values().iterator(); remembered > REMEMBERED; oldest.remove()) {
            remembered -= oldest.next().weight();
        }
    }

    /** The result that this very request has had before, if it has. */
    Optional<CompletableFuture<Sent>> repeat(Exchange exchange, UUID id, String request) {
        return Optional.ofNullable(ended.get(new Name(exchange.pool().caller, id)))
                .filter(end -> end.request().equals(request))
                .map(End::result);
    }

    /** Fails unless it is still held. */
    Lease get(Exchange exchange, UUID id) {
        Name name = new Name(exchange.pool().caller, id);
        Lease lease = open.get(name);
        if (lease != null && lease.pool.isOpen(lease.gate)) {
            return lease;
        }
        if (lease != null) {
            end(lease, End.returned(EXPIRY));
        }
        End end = ended.get(name);
        if (end == null || end.request().equals(RETIRED)) {
            throw new Problem(
                    410,
                    ErrorCode.TRANSACTION_ABORTED,
                    MessageQueueException.Outcome.UNKNOWN,
                    "the lease " + id
                            + " is from before a restart, is another credential's, or ended long ago; unless it was committed, its message has gone back");
        }
        boolean refused = end.result().isCompletedExceptionally();
        if (end.removes() && !refused) {
            throw new Problem(
                    409,
                    ErrorCode.MESSAGE_ALREADY_RECEIVED,
                    "the lease " + id + " has been settled by another request");
        }
        throw new Problem(
                410,
                ErrorCode.TRANSACTION_ABORTED,
                "the lease " + id + (end.request().equals(EXPIRY) ? " has expired" : " was aborted")
                        + ", and its message has gone back; receive it again");
    }
}
