package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import io.lanner.gateway.json.ConnectorJson;
import io.lanner.gateway.json.Values;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Administers connectors. */
final class ConnectorApi {
    private final Workers workers;

    ConnectorApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(
                GET,
                "/api/connectors",
                (exchange, query, body) -> workers.administer(exchange, manager -> {
                    List<Connectors.Stored> all = new Connectors(manager).list();
                    return json -> {
                        Json.list("connectors", all, stored -> each -> ConnectorJson.write(stored, each))
                                .writeTo(json);
                        ConnectorJson.writeKinds(json);
                    };
                }));
        routes.add(POST, "/api/connectors", (exchange, query, body) -> {
            Kind kind = body.required("kind", text -> Values.named(Kind.class, text));
            String queue = body.address("queue");
            Map<Option, List<String>> options = optionsIn(body);
            String password = body.text("password").orElse("");
            return change(
                    exchange,
                    201,
                    body.required("name"),
                    (connectors, name) -> connectors.add(name, kind, queue, options, password));
        });
        routes.add(PATCH, "/api/connector", (exchange, query, body) -> {
            if (body.isEmpty()) {
                throw Problem.invalid(
                        "there is nothing to set; give a JSON object with enabled, password or a setting");
            }
            Connectors.Change change =
                    new Connectors.Change(optionsIn(body), body.text("password"), body.flag("enabled"));
            return change(exchange, 200, query.required("name"), (connectors, name) -> connectors.change(name, change));
        });
        routes.add(
                DELETE,
                "/api/connector",
                (exchange, query, body) -> change(exchange, 200, query.required("name"), Connectors::remove));
    }

    private Runnable change(Exchange exchange, int status, String name, BiConsumer<Connectors, String> change) {
        return workers.change(exchange, status, name, (manager, same) -> change.accept(new Connectors(manager), name));
    }

    private static Map<Option, List<String>> optionsIn(Fields body) {
        Map<Option, List<String>> options = new EnumMap<>(Option.class);
        for (Option option : Option.values()) {
            String name = option.jsonName();
            if (body.has(name)) {
                options.put(
                        option,
                        option.repeats()
                                ? body.strings(name, Function.identity())
                                : body.text(name).filter(text -> !text.isEmpty()).stream()
                                        .toList());
            }
        }
        return options;
    }
}
