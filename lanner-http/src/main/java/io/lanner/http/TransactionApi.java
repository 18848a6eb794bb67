package io.lanner.http;

import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Disposal;
import io.lanner.gateway.Gate;
import io.lanner.gateway.Work;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Settles leases, alone or together with sends. */
final class TransactionApi {
    private static final String COMMIT = "commit";
    private static final String ABORT = "abort";
    private static final String REJECT = "reject";

    private final Leases leases;

    TransactionApi(Leases leases) {
        this.leases = leases;
    }

    void addTo(Routes routes) {
        routes.add(
                POST,
                "/api/leases/:id/commit",
                (exchange, query, body) -> () -> remove(exchange, COMMIT, Disposal.REMOVE));
        routes.add(POST, "/api/leases/:id/reject", (exchange, query, body) -> {
            Disposal rejection = Disposal.reject(query.text("reason").orElse(""));
            return () -> remove(exchange, REJECT, rejection);
        });
        routes.add(POST, "/api/leases/:id/abort", (exchange, query, body) -> () -> abort(exchange));
        routes.add(POST, "/api/leases/:id/renew", this::renew);
        routes.add(POST, "/api/transactions", this::transact);
    }

    private static UUID leaseOf(Exchange exchange) {
        try {
            return Values.guid(exchange.pathId);
        } catch (IllegalArgumentException e) {
            throw new Problem(404, ErrorCode.NOT_FOUND, "that is no lease; use the Lanner-Lease header of a receive");
        }
    }

    private void remove(Exchange exchange, String request, Disposal disposal) {
        UUID id = leaseOf(exchange);
        CompletableFuture<Sent> result = leases.repeat(exchange, id, request).orElseGet(() -> {
            Leases.Lease lease = leases.get(exchange, id);
            Work work = lease.gate.beginBatch();
            work.remove(lease.held, disposal);
            CompletableFuture<Sent> committed = Sent.commit(work, List.of());
            leases.end(lease, new Leases.End(request, true, committed, 1));
            return committed;
        });
        exchange.after(result, sent -> exchange.answerNothing());
    }

    private void abort(Exchange exchange) {
        UUID id = leaseOf(exchange);
        if (leases.repeat(exchange, id, ABORT).isEmpty()) {
            leases.retire(exchange, id);
            leases.giveBack(leases.get(exchange, id), ABORT, true);
        }
        exchange.answerNothing();
    }

    private Runnable renew(Exchange exchange, Fields query, Fields body) {
        Optional<Duration> wanted = Leases.readTerm(query);
        return () -> {
            Leases.Lease lease = leases.get(exchange, leaseOf(exchange));
            Duration term = leases.renew(lease, wanted);
            exchange.answer(
                    200,
                    json -> json.writeStringProperty("lease", lease.id.toString())
                            .writeNumberProperty("leaseMs", term.toMillis()));
        };
    }

    private Runnable transact(Exchange exchange, Fields query, Fields body) {
        String request = body.fingerprint(); // Tells a repeat from another transaction that names the same lease.
        List<UUID> ids = body.strings("leases", Values::guid);
        List<Draft> drafts = body.objects("messages", fields -> Draft.read(fields.address("queue"), fields));
        return () -> {
            if (ids.isEmpty() && drafts.isEmpty()) {
                throw Problem.invalid("a transaction needs leases, messages or both");
            }
            if (Set.copyOf(ids).size() < ids.size()) {
                throw Problem.invalid("a lease is named twice");
            }
            Gate gate = (ids.isEmpty() ? exchange.pool().sending : exchange.pool().leasing).gate();
            exchange.whenClear(
                    gate,
                    () -> exchange.after(
                            commit(exchange, gate, request, ids, drafts),
                            sent -> exchange.answer(200, sent::writeAll)));
        };
    }

    private CompletableFuture<Sent> commit(
            Exchange exchange, Gate gate, String request, List<UUID> ids, List<Draft> drafts) {
        IdempotencyKey key = IdempotencyKey.of(exchange);
        if (ids.isEmpty()) {
            Work work = gate.begin();
            return Sent.commit(work, Sent.stage(work, drafts, key));
        }
        return leases.repeat(exchange, ids.get(0), request).orElseGet(() -> {
            List<Leases.Lease> held =
                    ids.stream().map(id -> leases.get(exchange, id)).toList();
            Work work = held.get(0).gate.begin();
            List<MessageId> sent =
                    Sent.stage(work, drafts, key); // First, so that a bad message leaves the leases as they are.
            held.forEach(lease -> work.remove(lease.held));
            return leases.endTogether(held, request, Sent.commit(work, sent), sent.size());
        });
    }
}
