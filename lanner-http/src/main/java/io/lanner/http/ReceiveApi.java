package io.lanner.http;

import static io.vertx.core.http.HttpMethod.POST;

import java.time.Duration;

/** Receives a message under a lease. */
final class ReceiveApi {

    private final Leases leases;

    ReceiveApi(Leases leases) {
        this.leases = leases;
    }

    void addTo(Routes routes) {
        routes.add(POST, "/api/receive", this::receive);
    }

    private Runnable receive(Exchange exchange, Fields query, Fields body) {
        Wanted wanted = Wanted.read(query);
        Duration term = Leases.readTerm(query).orElse(Leases.DEFAULT_TERM);
        return () -> exchange.pool()
                .polls
                .receive(exchange, wanted.path(), wanted.selector(), wanted.timeout(), (gate, found) -> {
                    String lease = leases.grant(exchange, gate, found, term).id.toString();
                    new Showing(exchange, gate, found).show(wanted, lease);
                });
    }
}
