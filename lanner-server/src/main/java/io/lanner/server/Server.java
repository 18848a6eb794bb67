package io.lanner.server;

import io.lanner.QueueManager;
import io.lanner.amqp.AmqpGateway;
import io.lanner.client.Endpoints;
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
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running server: a queue manager with its gateways, triggers and connectors. */
public final class Server implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration PAUSE = Duration.ofMillis(25);

    private final Host host;
    private final RatisConsensus consensus;
    private final Map<String, Gateway> gateways = new LinkedHashMap<>();
    private final Map<String, Integer> ports = new LinkedHashMap<>();
    private @Nullable MsmqGateway msmq;
    private final List<Supervisor> supervisors = new ArrayList<>();
    private @Nullable ClientTls clientTls;
    private @Nullable ServerCertificate certificate;
    private boolean gatewaysUseTls;

    private Server(Host host, RatisConsensus consensus) {
        this.host = host;
        this.consensus = consensus;
    }

    /** Returns once all of it takes work. Triggers' programs get the environment. */
    public static Server start(Path dataDirectory, ServerOptions options, Map<String, String> environment) {
        Server server = new Server(
                startHost(dataDirectory, options.embedded()), new RatisConsensus(dataDirectory.resolve("council")));
        try {
            server.host.inside().engine().use(server.consensus);
            options.ldap()
                    .map(LdapDirectory::new)
                    .ifPresent(server.host.inside().engine()::use);
            Gates gates = new Gates(server.host);
            server.startGateways(gates, options, server.startTls(dataDirectory, options));
            ClientTls tls = server.clientTls;
            server.supervisors.add(RunningTrigger.superviseAll(server.host, environment));
            server.supervisors.add(RunningConnector.superviseAll(
                    server.host, () -> new Work.Premises(gates, options.bind(), tls == null ? null : tls.context())));
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public Host host() {
        return host;
    }

    /** Those of the gateways, by their names in {@link Endpoints#FILE}. */
    public Map<String, Integer> ports() {
        return Collections.unmodifiableMap(ports);
    }

    /** For one of the {@link #ports}. */
    public boolean usesTls(String port) {
        return gatewaysUseTls && gateways.containsKey(port);
    }

    /** Waits for running actions. */
    @Override
    public synchronized void close() {
        try (host;
                consensus) {
            supervisors.forEach(Supervisor::stop);
            supervisors.forEach(Supervisor::close);
            gateways.values().forEach(Gateway::close);
            gateways.clear();
            if (msmq != null) {
                msmq.close();
                msmq = null;
            }
            if (certificate != null) {
                certificate.close();
            }
        }
    }

    /** Returns what the gateways use. On loopback only the native listener offers it, to directory users and certificates. */
    private @Nullable ClientTls startTls(Path directory, ServerOptions options) {
        gatewaysUseTls = !options.bind().isLoopbackAddress();
        if (!gatewaysUseTls && options.tls().isEmpty() && options.ldap().isEmpty()) {
            return null;
        }
        certificate = ServerCertificate.load(directory, host, options);
        ClientTls tls = new ClientTls(certificate.key());
        clientTls = tls;
        host.inside().tlsOfferer().accept(tls);
        return gatewaysUseTls ? tls : null;
    }

    private void startGateways(Gates gates, ServerOptions options, @Nullable ClientTls tls) {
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
        host.inside()
                .fileWriter()
                .accept(Endpoints.FILE, Endpoints.toJson(host.address().orElseThrow(), ports, gatewaysUseTls));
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
    private static <T> T listen(IntFunction<T> gateway, int port, Setting setting, boolean anyWillDo) {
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
