package io.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.client.Endpoints;
import io.lanner.client.PemFiles;
import io.lanner.cluster.Card;
import io.lanner.cluster.Replica;
import io.lanner.cluster.ReplicaOptions;
import io.lanner.cluster.Throne;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
import io.lanner.embedded.Host;
import io.lanner.embedded.ReplicaDirectory;
import io.lanner.engine.Mandate;
import io.lanner.engine.link.Addresses;
import io.lanner.net.ClientTls;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A running replica. While it leads it has a whole {@link Server}, and otherwise an {@link Usher} on the same ports. */
public final class ReplicaServer implements Serving {
    private static final int SHORTEST_SECRET = 16;
    private static final int LONGEST_SECRET_FILE = 64 << 10;

    private final ReplicaDirectory directory;
    private final ServerOptions.Replicas replicas;
    private final Map<String, String> environment;
    private final Map<String, Integer> ports = new LinkedHashMap<>();
    private final Replica replica;
    private ServerOptions options;
    private @Nullable ServerCertificate certificate;
    private @Nullable ClientTls tls;
    private @Nullable InetSocketAddress address;

    /** Once it runs, only the replica's thread touches this. */
    private @Nullable Usher usher;

    private boolean closed;

    private ReplicaServer(
            ReplicaDirectory directory, ServerOptions options, String secret, Map<String, String> environment)
            throws IOException {
        this.directory = directory;
        this.options = options;
        this.replicas = options.replicas().orElseThrow();
        this.environment = environment;
        this.replica =
                new Replica(directory, new ReplicaOptions(replicas.name(), replicas.all(), replicas.own(), secret));
    }

    /** Returns once it takes connections, which is before there can be a leader. */
    public static ReplicaServer start(Path dataDirectory, ServerOptions options, Map<String, String> environment) {
        String secret = readSecret(options.replicas().orElseThrow().secretFile());
        try {
            ReplicaDirectory directory = ReplicaDirectory.lock(dataDirectory);
            ReplicaServer server = null;
            try {
                server = new ReplicaServer(directory, options, secret, environment);
                server.open();
                return server;
            } catch (IOException | RuntimeException e) {
                if (server != null) {
                    server.close();
                } else {
                    directory.close();
                }
                throw e;
            }
        } catch (IOException | UncheckedIOException e) {
            throw new MessageQueueException(
                    ErrorCode.DATA_DIRECTORY_UNUSABLE,
                    "cannot use " + dataDirectory + " (" + e + "); check its permissions and its disk",
                    e);
        }
    }

    /** Line ends and spaces are no part of it, wherever a tool has put them. */
    private static String readSecret(Path file) {
        String problem;
        try {
            String secret = file.toFile().length() > LONGEST_SECRET_FILE
                    ? "\0"
                    : PemFiles.textOf(file).replaceAll("\\s", "");
            if (secret.indexOf('\uFFFD') >= 0 || secret.indexOf('\0') >= 0) {
                problem = file.getFileName() + " is not UTF-8 text of under 64 KiB";
            } else if (secret.length() < SHORTEST_SECRET) {
                problem = file.getFileName() + " holds fewer than " + SHORTEST_SECRET + " characters";
            } else {
                return secret;
            }
        } catch (IOException e) {
            problem = String.valueOf(e.getMessage());
        }
        throw new MessageQueueException(
                ErrorCode.INVALID_PARAMETER,
                "the replicas' secret is unusable: " + problem
                        + "; give each replica the same output of: openssl rand -hex 32");
    }

    private void open() throws IOException {
        String host = clientHost();
        if (options.needsCertificate()) {
            certificate =
                    ServerCertificate.load(directory.path(), options, List.of(host, replicas.name()), this::writeFile);
            tls = new ClientTls(certificate.key());
        }
        Usher first = new Usher(options, tls, replica::directions);
        usher = first;
        address = first.clientAddress;
        first.amqpPort.ifPresent(port -> ports.put("amqpPort", port));
        first.httpPort.ifPresent(port -> ports.put("httpPort", port));
        List<String> reachedAt = options.advertised().isEmpty()
                ? List.of(new Machine(host, first.address.getPort()).toString())
                : Addresses.standard(options.advertised());
        options = options.settled(first.address, first.httpPort, first.amqpPort, reachedAt);
        writeFile(Endpoints.FILE, Endpoints.toJson(first.clientAddress, ports, options.gatewaysUseTls()));
        String httpUrl = first.httpPort
                .map(port -> (options.gatewaysUseTls() ? "https://" : "http://") + new Machine(host, port))
                .orElse("");
        ServerCertificate shown = certificate;
        replica.start(() -> new Card(reachedAt.get(0), httpUrl, shown == null ? "" : shown.pem()), this::lead);
    }

    /** The host by which the other replicas know it will do for clients too, unless it listens for those somewhere else. */
    private String clientHost() {
        if (!options.advertised().isEmpty()) {
            return Machine.parse(Addresses.standard(options.advertised()).get(0))
                    .host();
        }
        String own = Machine.parse(replicas.own()).host();
        if (options.bind().isLoopbackAddress()
                && !new InetSocketAddress(own, 0).getAddress().isLoopbackAddress()) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "clients have to reach whichever replica leads, and this one takes them on loopback only; add --bind 0.0.0.0");
        }
        return options.bind().isAnyLocalAddress() ? own : NetUtil.toAddressString(options.bind());
    }

    private void writeFile(String name, String text) {
        try {
            directory.write(directory.path().resolve(name), text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Throne.Service lead(Mandate mandate) {
        Objects.requireNonNull(usher).close();
        usher = null;
        Server server;
        try {
            server = Server.lead(directory.lead(options.embedded(), mandate), options, tls, environment);
        } catch (RuntimeException e) {
            usher = new Usher(options, tls, replica::directions);
            throw e;
        }
        return new Throne.Service() {
            @Override
            public Host host() {
                return server.host();
            }

            @Override
            public void close() {
                server.stepDown();
                usher = new Usher(options, tls, replica::directions);
            }
        };
    }

    /** The queue manager, while this replica leads. */
    public Optional<Host> host() {
        return replica.host();
    }

    @Override
    public String name() {
        return replicas.name();
    }

    @Override
    public InetSocketAddress address() {
        return Objects.requireNonNull(address);
    }

    @Override
    public Map<String, Integer> ports() {
        return Collections.unmodifiableMap(ports);
    }

    @Override
    public boolean usesTls(String port) {
        return options.gatewaysUseTls();
    }

    @Override
    public CompletableFuture<?> stopped() {
        return replica.stopped();
    }

    /** If it leads, it hands over first. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (directory;
                ServerCertificate shown = certificate) {
            replica.close();
            if (usher != null) {
                usher.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void closeStore() {
        replica.host().ifPresent(Host::close);
    }

    @Override
    public void awaitStop() {
        try {
            replica.stopped().join();
        } catch (CompletionException e) {
            throw (MessageQueueException) Objects.requireNonNull(e.getCause());
        }
    }
}
