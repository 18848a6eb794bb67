package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.engine.access.Caller;

/** Signs the console in and out. */
final class SessionApi {
    static final String PATH = "/api/session";

    private final ConsoleSessions sessions;

    SessionApi(ConsoleSessions sessions) {
        this.sessions = sessions;
    }

    void addTo(Routes routes) {
        routes.add(POST, PATH, (exchange, query, body) -> () -> open(exchange));
        routes.add(DELETE, PATH, (exchange, query, body) -> () -> {
            sessions.close(secretOf(exchange));
            exchange.answerNothing();
        });
    }

    private void open(Exchange exchange) {
        if (secretOf(exchange).startsWith(ConsoleSessions.PREFIX)) {
            throw Problem.invalid("a session cannot open another; sign in with a password, a token or a link");
        }
        Caller caller = exchange.pool().caller;
        String secret = sessions.open(caller, System.currentTimeMillis());
        exchange.answer(
                201, json -> json.writeStringProperty("user", caller.name()).writeStringProperty("token", secret));
    }

    private static String secretOf(Exchange exchange) {
        return Authorization.bearerIn(Authorization.headerOf(exchange.request));
    }
}
