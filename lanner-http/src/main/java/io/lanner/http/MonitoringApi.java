package io.lanner.http;

import static io.vertx.core.http.HttpMethod.GET;

import io.lanner.core.MachineInfo;
import io.lanner.core.ManagerStatus;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.gateway.json.MeasuresJson;
import io.lanner.gateway.json.StatusJson;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Says how the queue manager is, and what this API offers. */
final class MonitoringApi {
    static final String HEALTH = "/health";

    private final Pools pools;
    private final Workers workers;
    private final Clients clients;
    private final Leases leases;

    MonitoringApi(Pools pools, Workers workers, Clients clients, Leases leases) {

        this.pools = pools;
        this.workers = workers;
        this.clients = clients;
        this.leases = leases;
    }

    void addTo(Routes routes) {
        routes.addRaw(GET, HEALTH, (exchange, query, headers) -> {
            Optional<String> challenge = query.text("challenge");
            return () -> {
                challenge.ifPresent(text -> exchange.request
                        .response()
                        .putHeader(
                                "Lanner-Proof",
                                OwnerProof.of(pools.gates.host().inside().ownerToken(), text, exchange.request)));
                health(exchange);
            };
        });
        routes.add(GET, "/api/status", (exchange, query, body) -> {
            String location = exchange.request.scheme() + "://" + exchange.request.authority();
            return workers.administer(exchange, manager -> {
                ManagerStatus status = manager.status();
                return json -> StatusJson.write(status, location, true, json);
            });
        });
        routes.add(GET, "/api/measures", (exchange, query, body) -> {
            String path = query.parsed("include", Address::parse)
                    .map(Address::toString)
                    .orElse("");
            return workers.administer(exchange, manager -> MeasuresJson.of(manager.measures(path)));
        });
        routes.add(GET, "/metrics", (exchange, query, body) -> () -> metrics(exchange));
        routes.add(
                GET,
                "/api/openapi.json",
                (exchange, query, body) -> () -> exchange.answer(200, "application/json", description()));
    }

    /** A stranger costs the engine nothing, and gets no body buffered. */
    private void health(Exchange exchange) {
        pools.checkRunning();
        if (exchange.isSignedIn()) {
            exchange.after(
                    exchange.pool().looking(true).gate().call(new Request.GetStatus(), Reply.Status.class),
                    reply -> exchange.answer(
                            200,
                            json -> json.writeStringProperty("status", "up")
                                    .writeBooleanProperty(
                                            "diskFull", reply.status().diskFull())
                                    .writeNumberProperty(
                                            "stuckQueues", reply.status().stuckQueues())
                                    .writeNumberProperty(
                                            "deadLetters", reply.status().deadLetters())));
        } else {
            exchange.answer(200, json -> json.writeStringProperty("status", "up"));
        }
    }

    private void metrics(Exchange exchange) {
        int connections = clients.count();
        int held = leases.count();
        exchange.after(
                workers.monitor(exchange, manager -> {
                    // First, since only a monitor may have it, and anybody else would get a scrape with gaps.
                    List<MachineInfo> machines = manager.machines().list();
                    Metrics metrics = new Metrics();
                    metrics.addMachine(manager.status());
                    metrics.addEngine(manager.measures());
                    metrics.addLinks(machines);
                    metrics.addHttp(connections, held);
                    return Buffer.buffer(metrics.text());
                }),
                text -> exchange.answer(200, Metrics.TYPE, text));
    }

    private static Buffer description() {
        try (InputStream in = Objects.requireNonNull(MonitoringApi.class.getResourceAsStream("openapi.json"))) {
            return Buffer.buffer(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
