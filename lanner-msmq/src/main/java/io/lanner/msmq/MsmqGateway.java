package io.lanner.msmq;

import io.lanner.client.TlsSettings;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.engine.foreign.Transport;
import io.lanner.gateway.Gates;
import io.lanner.gateway.Listening;
import io.lanner.msmq.binary.BinaryProtocol;
import io.lanner.msmq.srmp.SrmpProtocol;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Exchanges messages with the listed MSMQ machines, over both protocols. */
public final class MsmqGateway implements AutoCloseable {
    private static final long RESOLVE_MS = 30_000;

    private final String name;
    private final Vertx vertx;
    private final Peers peers;
    private final Capture capture;
    private final Station station;
    private final BinaryProtocol binary;
    private final SrmpProtocol srmp;
    private volatile @Nullable URI ownUrl;

    /** It does nothing until it is started. */
    public MsmqGateway(Gates gates, MsmqOptions options) {
        List<String> names = Stream.concat(
                        options.names().stream(), Stream.of(gates.host().name()))
                .toList();

        this.name = names.get(0);
        this.ownUrl = options.srmpUrl().orElse(null);
        this.peers = new Peers(options.peers());
        Optional<TrustManager> trusted;
        try {
            trusted = options.trust().isEmpty()
                    ? Optional.empty()
                    : Optional.of(TlsSettings.trust(options.trust().get())[0]);
            capture = new Capture(options.capture().orElse(null));
        } catch (IOException | GeneralSecurityException e) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "cannot use msmq-trust or msmq-capture: " + e.getMessage(), e);
        }
        // Names are resolved apart, and only addresses are dialled.
        System.getProperties().putIfAbsent("vertx.disableDnsResolver", "true");
        vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setUseDaemonThread(true)
                .setBlockedThreadCheckInterval(TimeUnit.DAYS.toMillis(1))
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
        station = new Station(vertx, gates, peers, new Names(names, peers, () -> ownUrl), capture);
        binary = new BinaryProtocol(station);
        srmp = new SrmpProtocol(station, trusted);
    }

    /** For the HTTP API's port: takes a request if it is SRMP from a listed machine, and says whether it has. */
    public boolean offer(HttpServerRequest request) {
        return srmp.offer(request);
    }

    public int listenForBinary(InetSocketAddress address) {
        return listen(address, binary::listen);
    }

    public int listenForPings(InetSocketAddress address) {
        return listen(address, binary::answerPings);
    }

    public int listenForSrmp(InetSocketAddress address) {
        return listen(address, srmp::listen);
    }

    private int listen(InetSocketAddress address, Function<InetSocketAddress, Future<Integer>> protocol) {
        try {
            return CompletableFuture.supplyAsync(() -> protocol.apply(address), station)
                    .thenCompose(Future::toCompletionStage)
                    .join();
        } catch (CompletionException e) {
            throw new Listening(address, null).refused(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Begins to send. SRMP's receipts are asked for at that port, unless the options have a URL; 0 is none. */
    public void start(boolean https, int srmpPort) {
        if (ownUrl == null && srmpPort != 0) {
            ownUrl = URI.create((https ? "https://" : "http://") + new Machine(name, srmpPort));
        }
        resolve();
        station.border().use(new Transport() {
            @Override
            public boolean lists(Machine machine) {
                return peers.lists(machine.host());
            }

            @Override
            public Shipment open(String destination, Listener listener) {
                Address address = Address.parse(destination);
                return address instanceof Address.Http url
                        ? srmp.open(destination, url.uri(), listener)
                        : binary.open(destination, Objects.requireNonNull(Relocation.machineOf(address)), listener);
            }
        });
    }

    private void resolve() {
        vertx.executeBlocking(() -> {
                    peers.refresh(false);
                    return peers;
                })
                .onComplete(done -> station.after(RESOLVE_MS, this::resolve));
    }

    @Override
    public void close() {
        try (capture) {
            vertx.close().toCompletionStage().toCompletableFuture().join();
        }
    }
}
