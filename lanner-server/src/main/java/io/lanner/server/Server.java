package io.lanner.server;

import io.lanner.QueueManager;
import io.lanner.amqp.AmqpGateway;
import io.lanner.client.Endpoints;
import io.lanner.client.Threads;
import io.lanner.cluster.RatisConsensus;
import io.lanner.connectors.Work;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.gateway.Gates;
import io.lanner.gateway.Gateway;
import io.lanner.gateway.Listening;
import io.lanner.http.HttpGateway;
import io.lanner.msmq.MsmqGateway;
import io.lanner.msmq.MsmqOptions;
import io.lanner.net.ClientTls;
import io.lanner.server.duty.RunningConnector;
import io.lanner.server.duty.Supervisor;
import io.lanner.server.trigger.RunningTrigger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running server: a queue manager with its gateways, triggers and connectors. */
public final class Server implements Serving {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration PAUSE = Duration.ofMillis(25);

    private final Host host;
    private final ServerOptions options;
    private final Map<String, Gateway> gateways = new LinkedHashMap<>();
    private final Map<String, Integer> ports = new LinkedHashMap<>();
    private @Nullable MsmqGateway msmq;
    private final List<Supervisor> supervisors = new ArrayList<>();
    private @Nullable RatisConsensus consensus;
    private @Nullable ServerCertificate certificate;

    private Server(Host host, ServerOptions options) {
        this.host = host;
        this.options = options;
    }

    /** A lone one. Returns once all of it takes work. Triggers' programs get the environment. */
    public static Server start(Path dataDirectory, ServerOptions options, Map<String, String> environment) {
        Server server = new Server(startHost(dataDirectory, options.embedded()), options);
        try {
            RatisConsensus consensus = new RatisConsensus(dataDirectory.resolve("council"));
            server.consensus = consensus;
            server.host.inside().engine().use(consensus);
            ServerCertificate certificate = options.needsCertificate()
                    ? ServerCertificate.load(
                            dataDirectory,
                            options,
                            List.of(server.name()),
                            server.host.inside().fileWriter())
                    : null;
            server.certificate = certificate;
            server.open(certificate == null ? null : new ClientTls(certificate.key()), environment);
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** The same around the queue manager of a replica that leads. It cannot be one of several controllers, whose Raft log would stay behind. */
    static Server lead(Host host, ServerOptions options, @Nullable ClientTls tls, Map<String, String> environment) {
        Server server = new Server(host, options);
        try {
            server.open(tls, environment);
            return server;
        } catch (RuntimeException e) {
            host.inside().engine().halt("this replica could not start");
            server.close();
            throw e;
        }
    }

    private void open(@Nullable ClientTls tls, Map<String, String> environment) {
        if (tls != null) {
            host.inside().tlsOfferer().accept(tls);
        }
        options.ldap().map(LdapDirectory::new).ifPresent(host.inside().engine()::use);
        Gates gates = new Gates(host);
        startGateways(gates, options.gatewaysUseTls() ? tls : null);
        supervisors.add(RunningTrigger.superviseAll(host, environment));
        supervisors.add(RunningConnector.superviseAll(
                host, () -> new Work.Premises(gates, options.bind(), tls == null ? null : tls.context())));
    }

    public Host host() {
        return host;
    }

    @Override
    public String name() {
        return host.name();
    }

    @Override
    public InetSocketAddress address() {
        return host.address().orElseThrow();
    }

    @Override
    public Map<String, Integer> ports() {
        return Collections.unmodifiableMap(ports);
    }

    @Override
    public boolean usesTls(String port) {
        return options.gatewaysUseTls() && gateways.containsKey(port);
    }

    @Override
    public CompletableFuture<?> stopped() {
        return host.inside().engine().stopped();
    }

    @Override
    public synchronized void close() {
        try (host;
                RatisConsensus council = consensus;
                ServerCertificate shown = certificate) {
            supervisors.forEach(Supervisor::stop);
            supervisors.forEach(Supervisor::close);
            closeGateways();
        }
    }

    /** Like {@link #close}, but it waits for actions only while the queue manager runs: after that nothing can come of them. */
    synchronized void stepDown() {
        try (host) {
            supervisors.forEach(Supervisor::stop);
            CompletableFuture<?> actions = CompletableFuture.runAsync(
                    () -> supervisors.forEach(Supervisor::close), Threads.pool("lanner-closing", 1));
            CompletableFuture.anyOf(actions, stopped())
                    .handle((result, failure) -> true)
                    .completeOnTimeout(true, options.stopTimeout().toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            closeGateways();
        }
    }

    private void closeGateways() {
        gateways.values().forEach(Gateway::close);
        gateways.clear();
        if (msmq != null) {
            msmq.close();
            msmq = null;
        }
    }

    @Override
    public void closeStore() {
        host.close();
    }

    @Override
    public void awaitStop() {
        host.awaitStop();
    }

    private void startGateways(Gates gates, @Nullable ClientTls tls) {
        if (options.httpPort().isEmpty()
                && options.amqpPort().isEmpty()
                && options.msmq().isEmpty()) {
            return;
        }
        InetAddress bind = options.bind();

        MsmqGateway windows =
                options.msmq().map(given -> new MsmqGateway(gates, given)).orElse(null);
        msmq = windows;
        IntFunction<Listening> on = port -> new Listening(new InetSocketAddress(bind, port), tls);
        IntFunction<Gateway> amqp = port -> AmqpGateway.start(gates, on.apply(port));
        IntFunction<Gateway> http = port -> HttpGateway.start(
                gates,
                on.apply(port),
                Stream.concat(options.httpHosts().stream(), options.advertised().stream())
                        .toList(),
                request -> windows != null && windows.offer(request));
        options.amqpPort().ifPresent(port -> gateways.put("amqpPort", listen(amqp, port, Setting.AMQP_PORT, false)));
        options.httpPort()
                .ifPresent(port ->
                        gateways.put("httpPort", listen(http, port, Setting.HTTP_PORT, options.httpPortIsDefault())));
        gateways.forEach((name, gateway) -> ports.put(name, gateway.port()));
        if (windows != null) {
            startMsmq(windows, options.msmq().orElseThrow(), bind);
        }
        if (options.replicas().isEmpty()) {
            host.inside()
                    .fileWriter()
                    .accept(Endpoints.FILE, Endpoints.toJson(address(), ports, options.gatewaysUseTls()));
        }
    }

    private void startMsmq(MsmqGateway windows, MsmqOptions options, InetAddress bind) {
        IntFunction<InetSocketAddress> on = port -> new InetSocketAddress(bind, port);
        options.port()
                .ifPresent(port -> ports.put(
                        "msmqPort",
                        listen(any -> windows.listenForBinary(on.apply(any)), port, Setting.MSMQ_PORT, false)));
        options.pingPort()
                .ifPresent(port -> ports.put(
                        "pingPort",
                        listen(any -> windows.listenForPings(on.apply(any)), port, Setting.MSMQ_PING_PORT, false)));
        options.srmpPort()
                .ifPresent(port -> ports.put(
                        "srmpPort",
                        listen(any -> windows.listenForSrmp(on.apply(any)), port, Setting.SRMP_PORT, false)));
        String forReceipts = options.srmpPort().isPresent() ? "srmpPort" : "httpPort";
        windows.start(usesTls(forReceipts), ports.getOrDefault(forReceipts, 0));
    }

    /** A port that nobody asked for must not, by being taken, keep the queue manager from starting. */
    static <T> T listen(IntFunction<T> gateway, int port, Setting setting, boolean anyWillDo) {
        try {
            return gateway.apply(port);
        } catch (MessageQueueException e) {
            if (e.code() != ErrorCode.PORT_UNAVAILABLE) {
                throw e;
            }
            if (anyWillDo) {
                return listen(gateway, 0, setting, false);
            }
            throw new MessageQueueException(e.code(), e.getMessage() + " with " + setting.flag(), e);
        }
    }

    /** Waits a little for a short command that has the directory open, and not at all for another server. */
    private static Host startHost(Path dataDirectory, EmbeddedOptions options) {
        long startNs = System.nanoTime();
        while (true) {
            try {
                return Host.start(dataDirectory, options);
            } catch (MessageQueueException e) {
                if (e.code() != ErrorCode.DATA_DIRECTORY_LOCKED
                        || System.nanoTime() - startNs > PATIENCE.toNanos()
                        || isServed(dataDirectory)) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private static boolean isServed(Path dataDirectory) {
        try {
            QueueManager.connect(dataDirectory).close();
            return true;
        } catch (MessageQueueException noAnswer) {
            return false;
        }
    }
}
