package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Decoder;
import io.lanner.engine.access.Caller;
import io.lanner.gateway.Gates;
import io.lanner.gateway.SignInLinks;
import io.lanner.net.ClientTls;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.Router;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Admits connections and their requests, and drops the connections that have gone quiet. */
final class Clients {

    private static final int CHECKS_PER_STALL = 10;
    private static final int UNREAD_ANSWERS = 256;

    private final Gates gates;
    private final Bounds bounds;
    private final Router router;
    private final Pools pools;
    private final HostNames hosts;
    private final ConsoleSessions sessions;
    private final SignInLinks links;
    private final ConsoleFiles files = new ConsoleFiles();
    private final Map<HttpConnection, Client> all = new HashMap<>();
    private final Set<Client> strangers = new LinkedHashSet<>();

    Clients(Gates gates, Pools pools, Bounds bounds, Router router, HostNames hosts, ConsoleSessions sessions) {
        this.hosts = hosts;
        this.sessions = sessions;
        this.links = new SignInLinks(gates.host().inside().ownerToken(), gates.startMs);
        this.pools = pools;
        this.gates = gates;
        this.bounds = bounds;
        this.router = router;
    }

    int count() {
        return all.size();
    }

    void watchDeadlines(Vertx vertx) {
        vertx.setPeriodic(bounds.stall().toMillis() / CHECKS_PER_STALL, timer -> {
            long nowNs = System.nanoTime();
            all.values().stream()
                    .filter(client -> client.isOverdue(nowNs))
                    .toList()
                    .forEach(Client::onOverdue);
            pools.closeIdle();
        });
    }

    void onConnection(HttpConnection connection) {
        if (!strangers.isEmpty() && (strangers.size() >= bounds.strangers() || all.size() >= bounds.connections())) {
            Client oldest = strangers.iterator().next();
            forget(oldest);
            oldest.drop();
        }
        Client client = new Client(connection, bounds);
        all.put(connection, client);
        strangers.add(client);
        connection.exceptionHandler(broken -> client.onBroken()).closeHandler(nothing -> {
            forget(client);
            client.onClosed();
        });
    }

    private void forget(Client client) {
        all.remove(client.connection);
        strangers.remove(client);
    }

    void onRequest(HttpServerRequest request) {
        Exchange exchange = begin(request);
        if (exchange == null) {
            return;
        }
        Client client = exchange.client;
        String header = Authorization.headerOf(request);
        Caller known = client.callerFor(header);
        if (client.isStranger() && all.size() > bounds.connections()) {
            exchange.closeAfterAnswer();
            exchange.fail(Problem.busy(bounds.connections(), "connections"));
        } else if (!isForUs(client, request.getHeader(HttpHeaders.HOST))) {
            exchange.closeAfterAnswer();
            exchange.fail(
                    new Problem(
                            421,
                            ErrorCode.ACCESS_DENIED,
                            "this server does not go by the name in the Host header; use its address, or add the name to the setting http-hosts"));
        } else if (ConsoleFiles.isAskedFor(request)) {
            exchange.attempt(() -> files.serve(exchange));
        } else if (header.isEmpty() && MonitoringApi.HEALTH.equals(request.path())) {
            exchange.attempt(() -> router.handle(request));
        } else if (Authorization.mayBeForged(request, header)) {
            refuse(exchange, "a page of another site has to send a token");
        } else if (known != null) {
            exchange.attempt(() -> route(exchange, known));
        } else {
            exchange.attempt(() -> signIn(exchange, header));
        }
    }

    /** Its connection never signs in, and is kept for as long as it is in use. */
    void onLodgersRequest(HttpServerRequest request) {
        Client client = all.get(request.connection());
        if (client != null) {
            client.renewWelcome();
        }
    }

    /** No browser leaves the header out. */
    private boolean isForUs(Client client, @Nullable String host) {
        if (host == null || host.equals(client.host)) {
            return true;
        }
        boolean ours = hosts.accepts(host, client.connection.sslSession());
        client.host = ours ? host : client.host;
        return ours;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each outcome is answered.
    private void signIn(Exchange exchange, String header) {
        Client client = exchange.client;
        SocketAddress remote = client.connection.remoteAddress();
        client.origin =
                ClientTls.originOf("http", remote == null ? "" : remote.hostAddress(), client.connection.sslSession());
        Authorization given = Authorization.parse(header);
        if (given == null || (header.isEmpty() && client.origin.certificate().isEmpty())) {
            refuse(
                    exchange,
                    "the credential is missing; send 'Authorization: Bearer' and a token, such as the text of owner.token in the data directory");
            return;
        }
        pools.checkRunning();
        String bearer = Authorization.bearerIn(header);
        boolean link = bearer.startsWith(SignInLinks.PREFIX);
        if (bearer.startsWith(ConsoleSessions.PREFIX)) {
            resume(exchange, sessions.find(bearer, System.currentTimeMillis()));
            return;
        } else if (link
                && !(SessionApi.PATH.equals(exchange.request.path())
                        && links.redeem(bearer, System.currentTimeMillis()))) {
            refuse(exchange, "that link has been used or has expired; get another with: lanner console");
            return;
        }
        exchange.holdInput();
        gates.signIn(
                        given.user(),
                        link ? Decoder.text(gates.host().inside().ownerToken()) : given.secret(),
                        client.origin,
                        pools.thread)
                .whenComplete((caller, failure) -> exchange.attempt(() -> {
                    if (failure == null) {
                        client.seat(caller, header, link);
                        strangers.remove(client);
                        route(exchange, caller);
                    } else if (Problem.of(failure).status == 403) {
                        refuse(exchange, String.valueOf(Problem.of(failure).getMessage()));
                    } else {
                        exchange.fail(failure);
                    }
                }));
    }

    private void resume(Exchange exchange, @Nullable Caller caller) {
        if (caller == null) {
            refuse(exchange, "the session has ended; sign in again");
            return;
        }
        exchange.client.seat(caller, "", true);
        strangers.remove(exchange.client);
        route(exchange, caller);
    }

    private void route(Exchange exchange, Caller caller) {
        exchange.actFor(pools.of(caller));
        router.handle(exchange.request);
    }

    private static void refuse(Exchange exchange, String why) {
        exchange.request.response().putHeader("WWW-Authenticate", "Bearer");
        exchange.fail(new Problem(401, ErrorCode.ACCESS_DENIED, why));
    }

    /** Vert.x closes the connection after the answer. */
    void onGarbled(HttpServerRequest request) {
        Exchange exchange = begin(request);
        if (exchange == null) {
            return;
        }
        Throwable cause = request.decoderResult().cause();
        exchange.closeAfterAnswer();
        if (cause instanceof TooLongHttpLineException) {
            exchange.fail(new Problem(
                    414,
                    ErrorCode.INVALID_PARAMETER,
                    "the request line is limited to " + Bounds.LINE_BYTES + " bytes"));
        } else if (cause instanceof TooLongHttpHeaderException) {
            exchange.fail(new Problem(
                    431,
                    ErrorCode.INVALID_PARAMETER,
                    "the headers are limited to " + Bounds.HEADER_BYTES
                            + " bytes; send larger properties as JSON, in a batch"));
        } else {
            exchange.fail(new Problem(400, ErrorCode.PROTOCOL_ERROR, "the request is not well-formed HTTP/1.1"));
        }
    }

    /** Null for a client that has been dropped, as one is that goes on asking and reads nothing. */
    private @Nullable Exchange begin(HttpServerRequest request) {
        Client client = all.get(request.connection());
        if (client == null) {
            return null;
        }
        if (client.exchanges.size() >= UNREAD_ANSWERS && request.response().writeQueueFull()) {
            client.drop();
            return null;
        }
        Exchange exchange = new Exchange(gates, client, request);
        client.exchanges.add(exchange);
        client.expectNothing();
        return exchange;
    }

    /** For a request that is being routed. */
    Exchange exchangeOf(HttpServerRequest request) {
        return Objects.requireNonNull(all.get(request.connection())).exchanges.getLast();
    }
}
