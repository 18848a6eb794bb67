package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.lanner.Machines;
import io.lanner.core.ErrorCode;
import io.lanner.core.ManagerStatus;
import io.lanner.gateway.json.MachineJson;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Administers this machine's enterprise. */
final class MachineApi {
    private final Workers workers;

    MachineApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(GET, "/api/machines", this::list);
        routes.add(PATCH, "/api/machine", this::change);
        routes.add(DELETE, "/api/machine", this::remove);
        routes.add(
                PUT,
                "/api/gateway",
                (exchange, query, body) -> setGateway(exchange, query, body.required("member", Values::notEmpty)));
        routes.add(DELETE, "/api/gateway", (exchange, query, body) -> setGateway(exchange, query, ""));
        routes.add(POST, "/api/invite", this::invite);
        routes.add(POST, "/api/join", this::join);
        routes.add(POST, "/api/identity/reset", this::reset);
        routes.add(POST, "/api/identity/rotate", this::rotate);
    }

    private Runnable list(Exchange exchange, Fields query, Fields body) {
        boolean all = query.flag("all").orElse(false);
        return workers.administer(
                exchange,
                manager -> Json.list(
                        "machines",
                        manager.machines().list().stream()
                                .filter(machine -> all || machine.self() || !machine.removed())
                                .toList(),
                        machine -> json -> MachineJson.write(machine, json)));
    }

    private Runnable change(Exchange exchange, Fields query, Fields body) {
        Optional<String> address = body.text("address");
        Optional<String> site = body.text("site");
        Optional<Boolean> router = body.flag("router");
        Optional<String> reportQueue = body.text("reportQueue");
        boolean amends = site.isPresent() || router.isPresent() || reportQueue.isPresent();
        return workers.change(exchange, 200, query.required("name"), (manager, name) -> {
            if (amends == address.isPresent()) {
                throw Problem.invalid(
                        "give either address, which holds only here, or any of site, router and reportQueue");
            } else if (amends) {
                manager.machines().set(name, site, router, reportQueue);
            } else {
                manager.machines().setAddress(name, address.get());
            }
        });
    }

    private Runnable setGateway(Exchange exchange, Fields query, String member) {
        return workers.change(
                exchange,
                200,
                query.required("name"),
                (manager, name) -> manager.machines().setGateway(name, member));
    }

    private Runnable remove(Exchange exchange, Fields query, Fields body) {
        String name = query.required("name");
        return workers.administer(exchange, manager -> {
            manager.machines().remove(name);
            return json -> json.writeStringProperty("removed", name);
        });
    }

    private Runnable invite(Exchange exchange, Fields query, Fields body) {
        Duration validity = body.duration("validFor").orElse(Machines.DEFAULT_VALIDITY);
        List<String> addresses = body.strings("addresses", Values::notEmpty);
        return workers.administer(exchange, manager -> {
            String token = manager.machines().invite(validity, addresses);
            return json -> json.writeStringProperty("token", token);
        });
    }

    /** The token is in the body, since URLs are logged. */
    private Runnable join(Exchange exchange, Fields query, Fields body) {
        String token = body.required("token");
        String name = body.text("name").orElse("");
        return workers.administer(exchange, manager -> {
            String controller = manager.machines().join(token, name);
            return json -> json.writeStringProperty("name", manager.status().name())
                    .writeStringProperty("controller", controller);
        });
    }

    private Runnable rotate(Exchange exchange, Fields query, Fields body) {
        boolean discardOld = body.flag("discardOld").orElse(false);
        return workers.administer(exchange, manager -> {
            manager.machines().rotateKeys(discardOld);
            return json -> json.writeBooleanProperty("rotated", true);
        });
    }

    private Runnable reset(Exchange exchange, Fields query, Fields body) {
        String name = body.text("name").orElse("");
        boolean force = body.flag("force").orElse(false);
        return workers.administer(exchange, manager -> {
            if (!force
                    && manager.machines().list().stream().anyMatch(machine -> machine.self() && machine.controller())) {
                throw new Problem(
                        409,
                        ErrorCode.INVALID_PARAMETER,
                        "this would destroy this copy of the enterprise's key, which is needed to invite and remove machines; to do so, set force");
            }
            manager.machines().resetIdentity(name);
            ManagerStatus reborn = manager.status();
            return json -> json.writeStringProperty("name", reborn.name())
                    .writeStringProperty("id", reborn.id().toString());
        });
    }
}
