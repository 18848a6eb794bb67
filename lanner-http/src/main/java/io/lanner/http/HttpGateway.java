package io.lanner.http;

import io.lanner.gateway.Gates;
import io.lanner.gateway.Gateway;
import io.lanner.gateway.Listening;
import io.lanner.net.ClientTls;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.web.Router;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Serves the HTTP API and the console. */
public final class HttpGateway implements Gateway {
    private static final String NO_DNS = "vertx.disableDnsResolver";
    private static final int BACKLOG = 4096;
    private static final int CHUNK_BYTES = 64 << 10;
    private static final long CLOSE_SECONDS = 10;

    private final Vertx vertx;
    private final Context context;
    private final Pools pools;
    private final Workers workers;
    private final Router router;
    private final Clients clients;
    private final HttpServer server;
    private boolean closed;

    private HttpGateway(
            Gates gates, Listening listening, List<String> names, Predicate<HttpServerRequest> lodger, Bounds bounds) {
        // It dials nobody, and Vert.x has no other switch for the resolver that it would set up.
        System.getProperties().putIfAbsent(NO_DNS, "true");
        vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setInternalBlockingPoolSize(1)
                .setUseDaemonThread(true)
                .setBlockedThreadCheckInterval(TimeUnit.DAYS.toMillis(1))
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
        context = vertx.getOrCreateContext();
        pools = new Pools(gates, task -> context.runOnContext(nothing -> task.run()), vertx);
        workers = new Workers(gates.host(), pools.thread);
        router = Router.router(vertx);
        ConsoleSessions sessions = new ConsoleSessions();
        HostNames hosts = new HostNames(Stream.concat(
                        names.stream(),
                        Stream.of(gates.host().name(), listening.address().getHostString()))
                .toList());
        clients = new Clients(gates, pools, bounds, router, hosts, sessions);
        Routes routes = new Routes(router, clients);
        Leases leases = new Leases(vertx);
        SendApi.addTo(routes);
        new TransactionApi(leases).addTo(routes);
        new StreamedTransactionApi(leases).addTo(routes);
        Holders holders = new Holders(vertx, leases);
        holders.addTo(routes);
        new ReceiveApi(leases, holders).addTo(routes);
        BrowseApi.addTo(routes);
        new SearchApi(workers).addTo(routes);
        new JobApi(workers, pools.thread, gates.host().inside().engine().owner()).addTo(routes);
        new SessionApi(sessions).addTo(routes);
        new QueueApi(workers).addTo(routes);
        new AccessApi(workers).addTo(routes);
        new DirectoryApi(workers).addTo(routes);
        new MachineApi(workers).addTo(routes);
        new OutgoingApi(workers).addTo(routes);
        new TriggerApi(workers).addTo(routes);
        new ConnectorApi(workers).addTo(routes);
        new MonitoringApi(pools, workers, clients, leases).addTo(routes);
        routes.refuseAllElse();
        server = vertx.createHttpServer(options(listening))
                .connectionHandler(clients::onConnection)
                .invalidRequestHandler(clients::onGarbled)
                .exceptionHandler(brokenConnection -> {})
                .requestHandler(request -> {
                    if (lodger.test(request)) {
                        clients.onLodgersRequest(request);
                    } else {
                        clients.onRequest(request);
                    }
                });
    }

    /**
     * Returns once it listens. It answers to those host names, beside this machine's own and those on its certificate.
     *
     * @param lodger another protocol on the same port. It is offered each request first, and says whether it has taken it
     */
    public static Gateway start(
            Gates gates, Listening listening, List<String> names, Predicate<HttpServerRequest> lodger) {
        return start(gates, listening, names, lodger, Bounds.STANDARD);
    }

    static HttpGateway start(
            Gates gates, Listening listening, List<String> names, Predicate<HttpServerRequest> lodger, Bounds bounds) {
        HttpGateway gateway = new HttpGateway(gates, listening, names, lodger, bounds);
        try {
            gateway.onLoop(() -> gateway.listen(listening.address())).join();
            return gateway;
        } catch (CompletionException e) {
            gateway.close();
            throw listening.refused(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private static HttpServerOptions options(Listening listening) {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setAcceptBacklog(BACKLOG)
                .setMaxInitialLineLength(Bounds.LINE_BYTES)
                .setMaxHeaderSize(Bounds.HEADER_BYTES)
                .setMaxChunkSize(CHUNK_BYTES);
        ClientTls tls = listening.tls();
        return tls == null
                ? options
                : options.setSsl(true)
                        .setKeyCertOptions(KeyCertOptions.wrap(tls.key()))
                        .setTrustOptions(TrustOptions.wrap(tls.trust()))
                        .setEnabledSecureTransportProtocols(Set.copyOf(ClientTls.PROTOCOLS))
                        .setClientAuth(ClientAuth.REQUEST);
    }

    private Future<HttpServer> listen(InetSocketAddress address) {
        clients.watchDeadlines(vertx);
        return server.listen(SocketAddress.inetSocketAddress(address));
    }

    private <T> CompletableFuture<T> onLoop(Supplier<Future<T>> step) {
        return CompletableFuture.supplyAsync(step, pools.thread).thenCompose(Future::toCompletionStage);
    }

    Router router() {
        return router;
    }

    @Override
    public int port() {
        return server.actualPort();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            onLoop(() -> server.close().transform(outcome -> Future.fromCompletionStage(pools.close())))
                    .completeOnTimeout(null, CLOSE_SECONDS, TimeUnit.SECONDS)
                    .join();
        } finally {
            workers.close();
            vertx.close().toCompletionStage().toCompletableFuture().join();
        }
    }
}
