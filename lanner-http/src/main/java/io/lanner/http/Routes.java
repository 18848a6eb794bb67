package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts endpoints on the router. Each first reads its request, and acts only if nothing that was given is left unread. */
final class Routes {
    /** Reads a request, and returns what carries it out. */
    interface Endpoint {
        Runnable read(Exchange exchange, Fields query, Fields body);
    }

    /** The same for one that takes headers, and reads the body by itself. */
    interface RawEndpoint {
        Runnable read(Exchange exchange, Fields query, Fields headers);
    }

    private final Router router;
    private final Clients clients;
    private final Map<String, List<String>> methodsByPath = new LinkedHashMap<>();

    Routes(Router router, Clients clients) {
        this.router = router;
        this.clients = clients;
    }

    void add(HttpMethod method, String path, Endpoint endpoint) {
        route(method, path, (exchange, query, headers) -> {
            headers.finish();
            Intake.readJson(exchange, body -> runIfAllRead(endpoint.read(exchange, query, body), query, body));
        });
    }

    void addRaw(HttpMethod method, String path, RawEndpoint endpoint) {
        route(
                method,
                path,
                (exchange, query, headers) -> runIfAllRead(endpoint.read(exchange, query, headers), query, headers));
    }

    private static void runIfAllRead(Runnable action, Fields query, Fields others) {
        query.finish();
        others.finish();
        action.run();
    }

    private interface Start {
        void begin(Exchange exchange, Fields query, Fields headers);
    }

    private void route(HttpMethod method, String path, Start start) {
        methodsByPath.computeIfAbsent(path, key -> new ArrayList<>()).add(method.name());
        router.route(method, path).handler(context -> {
            HttpServerRequest request = context.request();
            Exchange exchange = clients.exchangeOf(request);
            exchange.attempt(() -> {
                Fields query = Fields.ofQuery(request.query());
                exchange.query = query;
                exchange.pathId = Objects.requireNonNullElse(context.pathParam("id"), "");
                start.begin(exchange, query, Fields.ofHeaders(request.headers()));
            });
        });
    }

    /** Call it last. */
    void refuseAllElse() {
        methodsByPath.forEach((path, methods) -> router.route(path).handler(context -> {
            context.response().putHeader(HttpHeaders.ALLOW, String.join(", ", methods));
            refuse(
                    context,
                    new Problem(405, ErrorCode.INVALID_PARAMETER, path + " takes " + String.join(" or ", methods)));
        }));
        router.errorHandler(
                404,
                context -> refuse(
                        context,
                        new Problem(404, ErrorCode.NOT_FOUND, "there is no such route; /api/openapi.json lists them")));
        router.errorHandler(
                400, context -> refuse(context, Problem.invalid("the request's URL or its Host header is malformed")));
        router.route()
                .failureHandler(context -> refuse(
                        context,
                        context.statusCode() < 500
                                ? Problem.invalid("the request's URL or its Host header is malformed")
                                : Problem.of(context.failure())));
    }

    private void refuse(RoutingContext context, Problem problem) {
        clients.exchangeOf(context.request()).fail(problem);
    }
}
