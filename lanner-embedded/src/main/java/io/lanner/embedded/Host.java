package io.lanner.embedded;

import io.lanner.QueueManager;
import io.lanner.client.Credential;
import io.lanner.client.Dialer;
import io.lanner.client.Threads;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.Engine;
import io.lanner.engine.Mandate;
import io.lanner.engine.Settings;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.Warden;
import io.lanner.engine.link.Uplink;
import io.lanner.net.JdkNotary;
import io.lanner.net.NativeListener;
import io.lanner.net.NetworkLoop;
import io.lanner.net.OwnAddresses;
import io.lanner.net.TlsNetwork;
import io.lanner.store.FileDisk;
import io.lanner.store.Geometry;
import io.lanner.store.Time;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A running queue manager: its directory, threads and port. Thread-safe. Most programs want {@link Embedded} instead.
 *
 * <p>All files are handled on its own threads, so an interrupt of the application's cannot close one.
 */
public final class Host implements AutoCloseable {
    /** The engine is in this JVM, so waiting helps only with a connection that it dropped. */
    private static final Duration RECONNECT_TIMEOUT = Duration.ofSeconds(1);

    private static final int DIRECTORY_THREADS = 4;

    private final Path path;
    private final NetworkLoop loop;
    private final DiskThreads threads;
    private final DataDirectory directory;
    private final boolean leads;
    private final Engine engine;
    private final AuditLog audit;
    private final Bytes token;
    private final @Nullable NativeListener listener;
    private final ExecutorService hashing = Threads.pool("lanner-hashing", 1);
    private final ExecutorService lookups = Threads.pool("lanner-directory", DIRECTORY_THREADS);
    private final String name;
    private final @Nullable InetSocketAddress address;
    private final CompletableFuture<@Nullable Void> released = new CompletableFuture<>();

    private Host(
            Path path,
            EmbeddedOptions options,
            NetworkLoop loop,
            DiskThreads threads,
            @Nullable NativeListener listener,
            DataDirectory directory,
            @Nullable Mandate mandate)
            throws IOException {
        this.path = path;
        this.leads = mandate != null;
        this.loop = loop;
        this.threads = threads;
        this.directory = directory;
        SecureRandom random = new SecureRandom();
        this.token = directory.ownerToken(random);
        this.listener = listener;
        this.audit = new AuditLog(path);
        this.address = listener == null ? null : listener.clientAddress();
        int port = address == null ? 0 : address.getPort();
        Settings settings =
                new Settings(options.name, Host::hostName, port, token, options.quota, Geometry.STANDARD, mandate);
        Supplier<List<String>> own = mandate != null
                ? mandate::clientAddresses
                : listener == null
                        ? List::of
                        : options.advertised.isEmpty()
                                ? new OwnAddresses(listener.address())
                                : () -> options.advertised;
        TlsNetwork network = new TlsNetwork(loop, own, () -> directory.rememberPort(port));
        Uplink uplink = new Uplink(network, new JdkNotary(), options.forwards);
        this.engine = new Engine(
                settings,
                new FileDisk(directory.store()),
                loop,
                threads.workers(loop),
                Time.SYSTEM,
                random,
                uplink,
                new Warden(hashing, lookups, audit));
        this.name = engine.name();
        if (listener != null) {
            try {
                if (!leads) {
                    engine.insist(() -> directory.publish(listener.clientAddress()));
                }
            } catch (IOException e) {
                engine.close();
                throw e;
            }
            listener.serve(engine, network);
        }
    }

    /** Returns once the store has been recovered and requests are taken. */
    public static Host start(Path directory, EmbeddedOptions options) {
        NetworkLoop loop = new NetworkLoop();
        DiskThreads threads = new DiskThreads();
        DataDirectory locked = null;
        try {
            // A second start in the same directory should hear of the lock, and a mistaken port should leave no files.
            locked = DataDirectory.exists(directory) ? onLoop(loop, () -> DataDirectory.lock(directory, false)) : null;
            if (ReplicaDirectory.isReplica(directory)) {
                throw new MessageQueueException(
                        ErrorCode.DATA_DIRECTORY_UNUSABLE,
                        directory
                                + " is one replica of several; start it with lanner serve --replicas, or see: lanner replica detach");
            }
            DataDirectory existing = locked;
            int lastPort = existing == null ? 0 : onLoop(loop, existing::lastPort);
            NativeListener listener = options.listener == null ? null : listen(loop, options.listener, lastPort);
            DataDirectory ours =
                    locked != null ? locked : onLoop(loop, () -> DataDirectory.lock(directory, options.create));
            locked = ours;
            Host host = onLoop(loop, () -> new Host(directory, options, loop, threads, listener, ours, null));
            host.releaseWhenStopped();
            return host;
        } catch (RuntimeException e) {
            loop.close();
            threads.close();
            throw explainStart(e, directory, locked);
        }
    }

    /** The same for the leading replica, which goes on holding the directory afterwards. */
    static Host lead(Path path, DataDirectory directory, EmbeddedOptions options, Mandate mandate) {
        NetworkLoop loop = new NetworkLoop();
        DiskThreads threads = new DiskThreads();
        try {
            NativeListener listener = options.listener == null ? null : new NativeListener(loop, options.listener);
            Host host = onLoop(loop, () -> new Host(path, options, loop, threads, listener, directory, mandate));
            host.releaseWhenStopped();
            return host;
        } catch (RuntimeException e) {
            loop.close();
            threads.close();
            throw explainStart(e, path, null);
        }
    }

    /** Other machines know a member by its port, so one that may have any takes the one it had. */
    private static NativeListener listen(NetworkLoop loop, InetSocketAddress wanted, int lastPort) {
        if (wanted.getPort() == 0 && lastPort != 0) {
            try {
                return new NativeListener(loop, new InetSocketAddress(wanted.getAddress(), lastPort));
            } catch (MessageQueueException taken) {
                // It tells the others its new one.
            }
        }
        return new NativeListener(loop, wanted);
    }

    /** The name that it had when it started. */
    public String name() {
        return name;
    }

    /** Where this machine's programs connect, with the port that it was given. */
    public Optional<InetSocketAddress> address() {
        return Optional.ofNullable(address);
    }

    /** A connection inside this JVM, as the owner. Closing it leaves the queue manager running. */
    public QueueManager connect() {
        return connect(() -> {});
    }

    /** For Lanner's gateways; not part of the public API. */
    public QueueManager connect(Caller caller, Origin origin) {
        return QueueManager.over(new PipeDialer(origin, caller), RECONNECT_TIMEOUT, () -> {});
    }

    QueueManager connect(Runnable afterClose) {
        return QueueManager.over(new PipeDialer(Origin.EMBEDDED, engine.owner()), RECONNECT_TIMEOUT, afterClose);
    }

    /** For Lanner's gateways; not part of the public API. */
    public Inside inside() {
        return new Inside(
                loop, engine, token, tls -> Objects.requireNonNull(listener).offer(tls), this::writeFile);
    }

    private void writeFile(String file, String text) {
        try {
            onLoop(loop, () -> {
                engine.insist(() -> directory.write(file, text));
                return file;
            });
        } catch (UncheckedIOException e) {
            throw explainStart(e, path, null);
        }
    }

    /**
     * Waits until it has stopped and let go of its directory.
     *
     * @throws MessageQueueException if it stopped by itself, as it does after a failed sync
     */
    public void awaitStop() {
        released.join();
        throwIfFailed();
    }

    /** Answers what it has carried out, disconnects its clients, and waits until the directory is free. */
    @Override
    public void close() {
        loop.execute(engine::stop);
        released.join();
    }

    private void throwIfFailed() {
        try {
            engine.stopped().getNow(null);
        } catch (CompletionException e) {
            MessageQueueException cause = (MessageQueueException) Objects.requireNonNull(e.getCause());
            throw new MessageQueueException(cause.code(), cause.getMessage(), cause);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void releaseWhenStopped() {
        engine.stopped().whenComplete((nothing, failure) -> new Thread(this::release, "lanner-stop").start());
    }

    private void release() {
        try (DataDirectory held = leads ? null : directory) {
            loop.close();
            threads.close();
            hashing.shutdownNow();
            lookups.shutdownNow();
            audit.close();
            engine.close();
        } catch (IOException e) {
            System.getLogger(Host.class.getName()).log(Level.WARNING, "Could not close " + path + " cleanly", e);
        } finally {
            released.complete(null);
        }
    }

    private interface Opening<T> {
        T open() throws IOException;
    }

    private static <T> T onLoop(NetworkLoop loop, Opening<T> opening) {
        try {
            return CompletableFuture.supplyAsync(
                            () -> {
                                try {
                                    return opening.open();
                                } catch (IOException e) {
                                    throw new UncheckedIOException(e);
                                }
                            },
                            loop)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static MessageQueueException explainStart(Exception failure, Path path, @Nullable DataDirectory locked) {
        try {
            if (locked != null) {
                locked.close();
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
        if (failure instanceof MessageQueueException explained) {
            return explained;
        }
        if (failure instanceof UncheckedIOException unchecked) {
            return new MessageQueueException(
                    ErrorCode.DATA_DIRECTORY_UNUSABLE,
                    "cannot use " + path + " (" + unchecked.getCause() + "); check its permissions and its disk",
                    failure);
        }
        return Engine.explain(failure, path.toString());
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }

    private final class PipeDialer implements Dialer {
        private final Origin origin;
        private final Caller caller;

        PipeDialer(Origin origin, Caller caller) {
            this.origin = origin;
            this.caller = caller;
        }

        @Override
        public Line dial() {
            Pipe pipe = new Pipe(engine, loop, origin, caller);
            // Checked second: a pipe that was asked for before the stop is closed by the engine.
            if (engine.stopped().isDone()) {
                pipe.close();
                throwIfFailed();
                throw new MessageQueueException(
                        ErrorCode.INVALID_HANDLE, "the queue manager in " + path + " was closed");
            }
            return new Line(pipe, Credential.NONE, true, OptionalInt.empty());
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }
}
