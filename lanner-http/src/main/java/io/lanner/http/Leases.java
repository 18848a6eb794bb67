package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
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

/** The messages that clients hold, and how recent leases have ended. All of it is forgotten at a restart. */
final class Leases {
    static final Duration DEFAULT_TERM = Duration.ofSeconds(30);
    private static final Duration LONGEST_TERM = Duration.ofDays(1);

    /** Ended leases, and the ids that their transactions have sent, together. */
    private static final int REMEMBERED = 200_000;

    private static final long NO_TIMER = -1;
    private static final String EXPIRY = "expiry";

    /** A message that is locked for a client. */
    static final class Lease {
        final UUID id = UUID.randomUUID();
        final Gate gate;
        final Found held;
        private Duration term;
        private long timer = NO_TIMER;

        private Lease(Gate gate, Found held, Duration term) {
            this.gate = gate;
            this.held = held;
            this.term = term;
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

    private final Vertx vertx;
    private final GatePool pool;
    private final Map<UUID, Lease> open = new HashMap<>();
    private final Map<UUID, End> ended = new LinkedHashMap<>();
    private int remembered;

    Leases(Vertx vertx, GatePool pool) {
        this.vertx = vertx;
        this.pool = pool;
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
    Lease grant(Exchange exchange, Gate gate, Found found, Duration term) {
        if (open.size() >= Bounds.LEASES) {
            gate.giveBack(List.of(found), false);
            throw Problem.busy(Bounds.LEASES, "leases");
        }
        Lease lease = new Lease(gate, found.withoutContent(), term);
        open.put(lease.id, lease);
        exchange.atEnd(delivered -> {
            boolean seen = exchange.request.response().headWritten()
                    && exchange.request.response().getStatusCode() == 200;
            if (open.containsKey(lease.id) && delivered && seen) {
                renew(lease, Optional.empty());
            } else if (open.containsKey(lease.id)) {
                giveBack(lease, EXPIRY, seen);
            }
        });
        return lease;
    }

    /** Returns its term. */
    Duration renew(Lease lease, Optional<Duration> term) {
        lease.term = term.orElse(lease.term);
        vertx.cancelTimer(lease.timer);
        lease.timer = vertx.setTimer(lease.term.toMillis(), timer -> giveBack(lease, EXPIRY, true));
        return lease.term;
    }

    void giveBack(Lease lease, String request, boolean seen) {
        lease.gate.giveBack(List.of(lease.held), seen);
        end(lease, End.returned(request));
    }

    void end(Lease lease, End end) {
        vertx.cancelTimer(lease.timer);
        open.remove(lease.id);
        ended.put(lease.id, end);
        remembered += end.weight();
        for (Iterator<End> oldest = ended.values().iterator(); remembered > REMEMBERED; oldest.remove()) {
            remembered -= oldest.next().weight();
        }
    }

    /** The result that this very request has had before, if it has. */
    Optional<CompletableFuture<Sent>> repeat(UUID id, String request) {
        return Optional.ofNullable(ended.get(id))
                .filter(end -> end.request().equals(request))
                .map(End::result);
    }

    /** Fails unless it is still held. */
    Lease get(UUID id) {
        Lease lease = open.get(id);
        if (lease != null && pool.isOpen(lease.gate)) {
            return lease;
        }
        if (lease != null) {
            end(lease, End.returned(EXPIRY));
        }
        End end = ended.get(id);
        if (end == null) {
            throw new Problem(
                    410,
                    ErrorCode.TRANSACTION_ABORTED,
                    MessageQueueException.Outcome.UNKNOWN,
                    "the lease " + id
                            + " is from before a restart, or ended long ago; unless it was committed, its message has gone back");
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
