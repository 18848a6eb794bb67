package io.lanner.msmq;

import io.lanner.core.MessageId;
import io.lanner.core.Texts;
import io.lanner.engine.foreign.Border;
import io.lanner.gateway.Gates;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.internal.net.NetSocketInternal;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.SocketAddress;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What both protocols work with: one thread, the engine, and the listed machines. */
public final class Station implements Executor {
    public static final int CONNECT_MS = 10_000;
    private static final int CONNECTIONS = 4096;
    private static final int CONNECTIONS_PER_MACHINE = 256;
    private static final long WARNING_MS = 60_000;
    private static final int WARNINGS = 100;
    private static final long OWN_NUMBERS = (1L << Integer.SIZE) - Border.MESSAGE_NUMBERS;
    private static final System.Logger LOG = System.getLogger(Station.class.getName());

    private final Vertx vertx;
    private final Context context;
    private final Gates gates;
    private final Border border;
    private final Peers peers;
    private final Capture capture;
    private final Arrivals arrivals;
    private final Departures departures;
    private final Set<String> warnings = new HashSet<>();
    private long lastOwnNumber = ThreadLocalRandom.current().nextLong(OWN_NUMBERS);

    Station(Vertx vertx, Gates gates, Peers peers, Names names, Capture capture) {
        this.vertx = vertx;
        this.context = vertx.getOrCreateContext();
        this.gates = gates;
        this.border = gates.host().inside().engine().border();
        this.peers = peers;
        this.capture = capture;
        this.arrivals = new Arrivals(names);
        this.departures = new Departures(names);
        vertx.setPeriodic(WARNING_MS, timer -> {
            synchronized (warnings) {
                warnings.clear();
            }
        });
    }

    public Vertx vertx() {
        return vertx;
    }

    public Border border() {
        return border;
    }

    public UUID self() {
        return border.self();
    }

    /** It counts what half-read packets take. */
    public Gates memory() {
        return gates;
    }

    public Capture capture() {
        return capture;
    }

    public Arrivals arrivals() {
        return arrivals;
    }

    public Departures departures() {
        return departures;
    }

    /** Any thread may call it. The engine does, so it never throws. */
    @Override
    public void execute(Runnable task) {
        try {
            context.runOnContext(nothing -> task.run());
        } catch (RejectedExecutionException closed) {
            // The other machine has seen its connection end, and repeats what was unanswered.
        }
    }

    public void after(long delayMs, Runnable task) {
        vertx.setTimer(delayMs, timer -> task.run());
    }

    /** For an acknowledgment that is not stored. */
    public MessageId nextOwnId() {
        return new MessageId(self(), (int) (Border.MESSAGE_NUMBERS + ++lastOwnNumber % OWN_NUMBERS));
    }

    public static InetAddress addressOf(SocketAddress remote) {
        return Objects.requireNonNull(Peer.literal(remote.hostAddress()));
    }

    /** The name of the listed machine at that address, or null. Any thread may call it. */
    public @Nullable String admit(InetAddress address) {
        String name = peers.nameOf(address);
        if (name == null) {
            warn("Turned away " + address.getHostAddress() + ", which is not in msmq-peers");
        }
        return name;
    }

    /** Whether one more connection may join those, which are given by their addresses. */
    public boolean hasRoom(Stream<InetAddress> connections, InetAddress newcomer) {
        List<InetAddress> all = connections.toList();
        boolean room = all.size() < CONNECTIONS && Collections.frequency(all, newcomer) < CONNECTIONS_PER_MACHINE;
        if (!room) {
            warn("Turned away " + newcomer.getHostAddress() + ": the limit is " + CONNECTIONS_PER_MACHINE
                    + " connections for one machine and " + CONNECTIONS + " for all");
        }
        return room;
    }

    /** With port 0, for the binary protocol. It fails for a machine that is not listed. */
    public Future<InetSocketAddress> locate(String host, int port) {
        InetSocketAddress address = peers.locate(host, port);
        return address != null
                ? Future.succeededFuture(address)
                : Future.failedFuture(host
                        + (peers.lists(host) ? " has no address that a name server knows" : " is not in msmq-peers"));
    }

    /** At once. A plain close would wait for ever behind output that the other end does not read. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void drop(NetSocket socket) {
        ((NetSocketInternal) socket).channelHandlerContext().flush().close();
    }

    /** Each once a minute, since MSMQ tries again every few seconds. Any thread may call it. */
    public void warn(String text) {
        synchronized (warnings) {
            if (warnings.size() < WARNINGS && warnings.add(text)) {
                LOG.log(Level.WARNING, Texts.shown(text));
            }
        }
    }
}
