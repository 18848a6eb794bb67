package io.lanner.cluster;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.embedded.Host;
import io.lanner.embedded.ReplicaDirectory;
import io.lanner.engine.Engine;
import io.lanner.net.SharedSecretTls;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * One of the three or five processes that are one queue manager together. A thread of its own finds it its group, keeps its store up to date,
 * and runs the queue manager whenever it leads. Thread-safe.
 */
public final class Replica implements AutoCloseable {
    private static final long STEP_MS = 10;
    private static final long ROLL_NS = 100_000_000;
    private static final long WATCH_NS = TimeUnit.MILLISECONDS.toNanos(RaftNode.WATCH_MS);
    private static final long JOIN_MS = 1500;

    /** With less free than this, no log is kept for replicas that are away. */
    private static final long ROOMY_BYTES = Reign.HEADROOM_BYTES + Retention.MOST_BYTES_FOR_OTHERS;

    /** What it has once it belongs to a group. */
    private record Membership(Charter charter, Keeper keeper, Succession succession) {}

    private final System.Logger log = System.getLogger(Replica.class.getName());
    private final ReplicaOptions options;
    private final ReplicaFiles files;
    private final Halt halt = new Halt();
    private final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();
    private final Wires wires;
    private final Neighbours neighbours;
    private final Roll roll;
    private final String ownerToken;
    private final boolean hadLoneData;
    private final @Nullable Charter saved;
    private volatile Supplier<Card> card = () -> new Card("", "", "");
    private volatile @Nullable Membership membership;
    private volatile @Nullable Sitting sitting;
    private volatile String obstacle = "";
    private volatile boolean closing;
    private volatile @Nullable Thread thread;

    /** Takes its port. It does nothing more before {@link #start}. */
    public Replica(ReplicaDirectory directory, ReplicaOptions options) throws IOException {
        this.options = options;
        this.files = new ReplicaFiles(directory);
        files.refuseIfDissolving();
        this.saved = files.charter().orElse(null);
        if (saved != null && Files.notExists(files.log(saved).root())) {
            files.forgetSelf();
        }
        Fellow self = files.self(options.address());
        SharedSecretTls tls = new SharedSecretTls(options.secret());
        this.ownerToken = files.ownerToken(tls.derive("owner"));
        this.hadLoneData = saved == null && files.hasStore();
        this.wires = new Wires(options.address(), tls);
        try {
            this.neighbours = new Neighbours(wires, halt);
            this.roll = new Roll(self, options, files, neighbours);
        } catch (IOException | RuntimeException e) {
            wires.close();
            throw e;
        }
    }

    /** Returns once programs on this machine can find it. */
    public void start(Supplier<Card> own, Throne throne) throws IOException {
        card = own;
        wires.serve(Desk::new);
        roll.refresh(own.get(), null);
        Thread started = Threads.daemon("lanner-replica", () -> run(throne));
        thread = started;
        started.start();
    }

    /** Completes when it has stopped: normally after {@link #close}, or with a {@link MessageQueueException}. */
    public CompletableFuture<@Nullable Void> stopped() {
        return stopped;
    }

    /** The queue manager, while this replica runs it. */
    public Optional<Host> host() {
        return Optional.ofNullable(membership)
                .flatMap(member -> member.succession().host());
    }

    /** For a client that comes while it does not. It never blocks. */
    public Directions directions() {
        Sitting current = sitting;
        UUID leader = current == null ? null : current.node.leader();
        if (current != null && leader != null && !leader.equals(roll.self.id())) {
            return roll.directions(roll.addressOf(leader, current.node), "");
        }
        int answering = roll.reports().size();
        return roll.directions(
                null,
                !obstacle.isEmpty()
                        ? obstacle
                        : leader != null
                                ? "the leader is getting ready"
                                : roll.areMost(answering)
                                        ? "they are choosing a leader"
                                        : "only " + (answering + 1) + " of the "
                                                + roll.members().size()
                                                + " replicas can be reached, which is no majority");
    }

    /** If it leads, it finishes what is under way, and hands over to another. */
    @Override
    public void close() {
        closing = true;
        Thread started = thread;
        if (started == null) {
            end(null);
        } else {
            io.lanner.client.Threads.join(started);
        }
    }

    private void run(Throne throne) {
        try {
            Charter charter = saved == null ? found() : saved;
            if (charter != null) {
                Keeper keeper = new Keeper(files, charter, wires, roll);
                Membership member = new Membership(charter, keeper, new Succession(charter, keeper, roll, throne));
                membership = member;
                while (!closing && !halt.isSet()) {
                    sit(member);
                }
                keeper.release();
            }
            end(halt.problem().isEmpty() ? null : new IOException(halt.problem()));
        } catch (IOException | RuntimeException | Error e) {
            end(e);
        }
    }

    private void end(@Nullable Throwable failure) {
        halt.stop();
        Membership member = membership;
        Throwable cause = failure;
        try (Keeper keeper = member == null ? null : member.keeper()) {
            wires.close();
        } catch (IOException e) {
            cause = failure == null ? e : failure;
        }
        if (cause == null) {
            stopped.complete(null);
        } else {
            stopped.completeExceptionally(
                    cause instanceof MessageQueueException
                            ? cause
                            : Engine.explain(cause, files.path().toString()));
        }
    }

    /** Null if it is closed first. */
    private @Nullable Charter found() throws IOException {
        Founding founding = new Founding(files, neighbours, report(), ownerToken);
        Charter charter = null;
        while (!closing && charter == null && Threads.pause(STEP_MS)) {
            roll.refresh(card.get(), null);
            charter = founding.attempt();
            setObstacle(charter == null ? founding.obstacle() : "");
        }
        return charter;
    }

    private void setObstacle(String now) {
        if (!now.isEmpty() && !now.equals(obstacle)) {
            log.log(Level.INFO, "This replica is waiting: " + now);
        }
        obstacle = now;
    }

    /** Returns when the replica is to stop, or needs a new Ratis server. */
    private void sit(Membership member) throws IOException {
        try (Sitting current = new Sitting(member.charter(), files.log(member.charter()), wires, roll, halt)) {
            current.node.start();
            sitting = current;
            try {
                work(member, current);
            } finally {
                boolean orderly = closing && !halt.isSet();
                if (!orderly) {
                    member.succession().depose();
                }
                try {
                    member.succession().leave(current, orderly ? roll.bestHeir().orElse(null) : null);
                } finally {
                    sitting = null;
                }
            }
        }
    }

    private void work(Membership member, Sitting current) throws IOException {
        long nextRollNs = System.nanoTime();
        long nextWatchNs = nextRollNs;
        while (!closing && !halt.isSet()) {
            long nowNs = System.nanoTime();
            if (nowNs - nextRollNs >= 0) {
                nextRollNs = nowNs + ROLL_NS;
                roll.refresh(card.get(), current.node);
                current.purge(
                        member.keeper().checkpoint(),
                        files.freeBytes() < ROOMY_BYTES ? 0 : Retention.MOST_BYTES_FOR_OTHERS);
            }
            if (nowNs - nextWatchNs >= 0) {
                nextWatchNs = nowNs + WATCH_NS;
                if (!join(member.charter(), current) || !current.node.watch()) {
                    return;
                }
            }
            member.succession().step(current);
            Threads.pause(STEP_MS);
        }
    }

    /** Asks to be taken in, if the leader does not count it. False if Ratis has closed itself on hearing that. */
    private boolean join(Charter charter, Sitting current) {
        Report leader = neighbours.reports().stream()
                .filter(report -> report.leads() && report.belongsTo(charter))
                .findAny()
                .orElse(null);
        if (leader == null || leader.members().contains(roll.self)) {
            setObstacle(
                    roll.members().contains(roll.self) ? "" : "this replica is new, and no leader has taken it in yet");
            return true;
        }
        try {
            Encoder request = new Encoder(256);
            roll.self.encode(request);
            wires.call(
                    leader.fellow().address(),
                    Wires.JOIN,
                    Wire.bytesOf(request.putStrings(options.replicas())),
                    JOIN_MS);
        } catch (IOException e) {
            setObstacle("it is not among the replicas, and " + leader.fellow().address() + " has not taken it in: "
                    + e.getMessage());
        }
        return current.node.division.getInfo().isAlive();
    }

    private Report report() {
        Membership member = membership;
        Sitting current = sitting;
        Follower follower = member == null ? null : member.keeper().follower();
        long agreed = current == null ? RaftLog.INVALID_LOG_INDEX : current.agreed.lastIndex();
        long applied = follower != null
                ? follower.place().index()
                : member != null && member.succession().holdsStore() ? agreed : Report.NO_STORE;
        return new Report(
                roll.self,
                card.get(),
                options.name(),
                options.replicas(),
                member == null ? saved : member.charter(),
                hadLoneData,
                roll.members(),
                current != null && current.node.leads(),
                agreed,
                applied,
                files.freeBytes(),
                member == null ? "" : member.keeper().note());
    }

    private final class Desk implements Wires.Desk {
        private final Lending lending = new Lending(files);

        @Override
        public ByteString answer(Wire.Received call) throws IOException {
            if (call.kind() == Wires.REPORT) {
                Encoder out = new Encoder(2048);
                report().encode(out);
                return Wire.bytesOf(out);
            }
            Membership member = membership;
            Sitting current = sitting;
            if (member == null || current == null) {
                throw new IOException("it is starting or stopping");
            }
            return switch (call.kind()) {
                case Wires.JOIN -> {
                    Decoder in = call.fields();
                    current.admit(Fellow.decode(in), in.getList(Decoder::getString));
                    yield ByteString.EMPTY;
                }
                case Wires.PIN -> lending.pin(member.succession());
                case Wires.READ -> lending.read(call.fields());
                case Wires.UNPIN -> lending.unpin();
                default -> current.answer(call);
            };
        }

        @Override
        public void close() {
            lending.close();
        }
    }
}
