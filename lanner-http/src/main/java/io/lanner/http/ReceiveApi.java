package io.lanner.http;

import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** Receives a message under a lease. */
final class ReceiveApi {

    private final Leases leases;
    private final Holders holders;

    ReceiveApi(Leases leases, Holders holders) {
        this.holders = holders;
        this.leases = leases;
    }

    void addTo(Routes routes) {
        routes.add(POST, "/api/receive", this::receive);
    }

    private Runnable receive(Exchange exchange, Fields query, Fields body) {
        Wanted wanted = Wanted.read(query);
        Duration term = Leases.readTerm(query).orElse(Leases.DEFAULT_TERM);
        Optional<UUID> leaseId = query.parsed("leaseId", Values::guid);
        Optional<UUID> holder = query.parsed("holder", Values::guid);
        Optional<UUID> exclusive = query.parsed("exclusive", Values::guid);
        return () -> {
            leaseId.ifPresent(id -> leases.checkUnused(exchange, id));
            Leases.Terms terms = new Leases.Terms(
                    leaseId.orElseGet(UUID::randomUUID),
                    term,
                    holder.map(id -> holders.get(exchange, id)).orElse(null));
            long claim = exclusive
                    .map(id -> holders.get(exchange, id).claimOn(wanted.path()))
                    .orElse(0L);
            exchange.pool().polls.receive(exchange, wanted, claim, (gate, found) -> {
                String lease = leases.grant(exchange, gate, found, terms).id.toString();
                new Showing(exchange, gate, found).show(wanted, lease);
            });
        };
    }
}
