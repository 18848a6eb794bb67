package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Callers;
import io.lanner.engine.access.Office;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.UserDirectory;
import io.lanner.engine.access.Warden;
import io.lanner.engine.foreign.Border;
import io.lanner.engine.link.Consensus;
import io.lanner.engine.link.Uplink;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Marks;
import io.lanner.engine.state.State;
import io.lanner.store.DamageException;
import io.lanner.store.Disk;
import io.lanner.store.Store;
import io.lanner.store.Time;
import io.lanner.store.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One queue manager, as a state machine that is given its thread, clock, randomness, disk and connections. The same
 * inputs give the same run. All calls are for the loop's thread.
 *
 * <p>It works in steps. Requests are carried out as they arrive; the step that follows serves waiting reads, starts a
 * sync for all that was logged, and sends the replies that earlier syncs have made true.
 */
public final class Engine {
    private static final long TICK_NS = Duration.ofSeconds(1).toNanos();
    private static final long KEY_MEMORY_MS = Duration.ofDays(7).toMillis();
    private static final int RELEASES_PER_STEP = 2048;
    private static final long NO_PURGE = -1;

    private enum Phase {
        RUNNING,
        /** Takes no requests, and sends the replies that it owes. */
        ANSWERING,
        /** Has no connections, and tidies the store. */
        SETTLING,
        STOPPED
    }

    private final Loop loop;
    private final Time time;
    private final Store store;
    private final State state;
    private final Journal journal;
    private final Parts parts;
    private final Requests requests;
    private final Switchboard switchboard;
    private final Links links;
    private final Runnable step = this::step;
    private final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();
    private Phase phase = Phase.RUNNING;
    private boolean stepIsComing;
    private long alarmNs = Long.MAX_VALUE;
    private long nextTickNs;
    private long expressUntilNs;

    /** Purged messages are released only once this is durable, so that the purge is answered first. */
    private long purgeBatch = NO_PURGE;

    /**
     * Recovers the store and starts to run.
     *
     * @param workers the disk's workers; their engine executor is replaced by the loop
     */
    public Engine(
            Settings settings,
            Disk disk,
            Loop loop,
            Workers workers,
            Time time,
            RandomGenerator random,
            Uplink uplink,
            Warden warden)
            throws IOException {
        this.loop = loop;
        this.time = time;
        this.store = new Store(
                disk,
                settings.geometry(),
                workers.withEngine(this::later),
                time,
                random,
                Optional.ofNullable(settings.mandate()));
        this.state = new State(store);
        this.journal = new Journal(state, store);
        Office office = new Office(state, journal, new Callers(state, time), time, warden, this::later);
        Context context = new Context(settings, store, state, journal, time, random, uplink, office, new OwnTurns());
        try {
            store.recover(state);
            state.directory();
            String name = state.hasEverStarted() || settings.name() != null
                    ? Objects.requireNonNullElse(settings.name(), state.name())
                    : settings.firstName().get();
            if (state.roster().hasJoined() && settings.mandate() != null) {
                // It may have joined under another name, and a refusal would leave no replica fit to lead.
                name = state.name();
            } else if (state.roster().hasJoined() && !name.equalsIgnoreCase(state.name())) {
                throw new MessageQueueException(
                        ErrorCode.INVALID_PARAMETER,
                        "this machine is a member under the name " + state.name() + " and cannot become " + name
                                + "; keep the name, or leave first with: lanner identity reset");
            }
            journal.apply(new Change.Started(state.hasEverStarted() ? state.id() : context.newUuid(), name));
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
        this.parts = Parts.assemble(context);
        this.requests = new Requests(parts);
        this.switchboard = new Switchboard(parts, requests);
        this.links = parts.remote().links();
        parts.remote().lending().serveWith(requests::lookUp);
        later(parts.remote()::start);
        if (settings.mandate() != null) {
            settings.mandate().whenEnded(() -> halt(Mandate.DEPOSED));
        }
        this.nextTickNs = time.elapsedNs() + TICK_NS;
        store.want(journal.commit());
        requestStep();
    }

    public String name() {
        return state.name();
    }

    /** Any thread may call it. */
    public Caller owner() {
        return parts.context().office().callers().owner();
    }

    /** Takes a client, which has to log in. */
    public Connection connect(Outlet outlet, Origin origin) {
        return switchboard.open(outlet, origin, null);
    }

    /** The same for one in this JVM, which needs no credential. */
    public Connection connect(Outlet outlet, Origin origin, Caller caller) {
        return switchboard.open(outlet, origin, caller);
    }

    /** The same for a gateway. It needs no login, and cannot be resumed. */
    public Connection admit(Outlet outlet, Origin origin, Caller caller) {
        Connection connection = switchboard.open(outlet, origin, caller);
        now(() -> switchboard.admit(connection, caller));
        return connection;
    }

    /** Checks what a gateway's client has shown. Any thread may call it. If the engine stops meanwhile, nothing may be heard. */
    public CompletableFuture<Caller> signIn(String user, String secret, Origin origin) {
        CompletableFuture<Caller> result = new CompletableFuture<>();
        later(() -> parts.signIns().signIn(user, secret, origin, (caller, refusal) -> {
            if (caller != null) {
                result.complete(caller);
            } else {
                result.completeExceptionally(Objects.requireNonNull(refusal));
            }
        }));
        return result;
    }

    /** From now on, a name that is no user here is looked up there. Any thread may call it. */
    public void use(UserDirectory directory) {
        later(() -> parts.signIns().use(directory));
    }

    /** From now on it can be one of several controllers. Any thread may call it. */
    public void use(Consensus consensus) {
        later(() -> parts.remote().council().use(consensus));
    }

    /** For a transport that speaks MSMQ's protocols. Any thread may call it. */
    public Border border() {
        return parts.remote().frontier();
    }

    /** Takes a link that another machine has opened, and whose public key it has proved. Without one it can only join. */
    public Connection accept(Outlet outlet, Bytes key) {
        return parts.remote().handshakes().accept(outlet, key);
    }

    /** Runs a write of the host's that has to succeed on a full disk too, at the cost of the store's reserve. */
    public void insist(Workers.Action write) throws IOException {
        store.insist(write);
    }

    /** Completes when it has stopped: normally after {@link #stop}, or with a {@link MessageQueueException}. */
    public CompletableFuture<@Nullable Void> stopped() {
        return stopped;
    }

    /** Starts an orderly stop. */
    public void stop() {
        now(() -> {
            if (phase == Phase.RUNNING) {
                phase = Phase.ANSWERING;
                switchboard.stopReading();
                links.stopReading();
                store.want(journal.commit());
            }
        });
    }

    /** Stops at once, as a leader has to that is deposed. Its clients are told to try again. Any thread may call it. */
    public void halt(String reason) {
        later(() -> abandon(new MessageQueueException(ErrorCode.SERVICE_NOT_AVAILABLE, reason)));
    }

    /** Closes the store's files. Call it, from any thread, once the loop and the workers have ended. */
    public void close() throws IOException {
        store.close();
    }

    /** As a user is told of a failure to open or run a store. */
    public static MessageQueueException explain(Throwable failure, String location) {
        if (failure instanceof DamageException damage) {
            return damage.toError();
        }
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        String advice = cause instanceof IOException
                ? "check its disk and permissions, then start again"
                : "nothing acknowledged is lost; start it again, and report this";
        return new MessageQueueException(
                ErrorCode.MESSAGE_STORAGE_FAILED,
                "the queue manager in " + location + " has stopped (" + cause + "); " + advice,
                cause);
    }

    private final class OwnTurns implements Context.Turns {
        @Override
        public void now(Runnable task) {
            Engine.this.now(task);
        }

        @Override
        public void soon(Runnable task) {
            later(task);
        }

        @Override
        public void after(long delayNs, Runnable task) {
            loop.schedule(() -> Engine.this.now(task), delayNs);
        }
    }

    private void later(Runnable task) {
        loop.execute(() -> now(task));
    }

    private void now(Runnable task) {
        guarded(task);
        requestStep();
    }

    /** After a failed sync or a broken invariant nothing in memory can be trusted, so there is no going on. */
    private void guarded(Runnable task) {
        if (phase == Phase.STOPPED) {
            return;
        }
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            abandon(explain(e, store.location()));
        }
    }

    private void abandon(MessageQueueException failure) {
        phase = Phase.STOPPED;
        stopped.completeExceptionally(failure);
        switchboard.abandonAll(failure.getMessage());
        links.abandonAll();
    }

    private void requestStep() {
        if (!stepIsComing && phase != Phase.STOPPED) {
            stepIsComing = true;
            loop.execute(step);
        }
    }

    private void step() {
        stepIsComing = false;
        guarded(this::work);
    }

    private void work() {
        long nowNs = time.elapsedNs();
        if (nowNs >= nextTickNs) {
            nextTickNs = nowNs + TICK_NS;
            tick(nowNs);
        }
        switchboard.step();
        links.resumeReading();
        switchboard.review(false);
        if (phase == Phase.RUNNING) {
            parts.upkeep().step();
            parts.remote().frontier().step();
        }
        parts.registry().step();
        parts.dispatcher().step(nowNs);
        links.step();

        journal.commit();
        if (requests.takeSawExpress()) {
            expressUntilNs = nowNs + TICK_NS;
        }
        parts.outboxes().release();
        long durable = store.durableBatch();
        store.step(nowNs >= expressUntilNs); // Express traffic must not find this thread inside a sync.
        if (store.durableBatch() != durable) {
            parts.outboxes().release();
        }
        if (!state.hasDiscarded()) {
            purgeBatch = NO_PURGE;
        } else if (purgeBatch == NO_PURGE) {
            purgeBatch = store.latestBatch();
        }
        if (hasRecordsToRelease() && store.isReplicated()) {
            journal.apply(new Change.DiscardedReleased(RELEASES_PER_STEP));
            journal.commit();
        } else if (hasRecordsToRelease()) {
            state.releaseDiscarded(RELEASES_PER_STEP);
        }
        if (phase != Phase.RUNNING) {
            windDown();
        }
        setAlarm(nowNs);
    }

    private boolean hasRecordsToRelease() {
        return state.hasDiscarded() && store.durableBatch() >= purgeBatch && !store.isCongested();
    }

    private void tick(long nowNs) {
        switchboard.tick(nowNs);
        switchboard.review(true);
        parts.signIns().tick();
        links.tick();
        parts.outboxes().trim();
        parts.sessions().forgetOld();
        parts.horizons().clearSettled(false);
        parts.administration().dropUnusedSubqueues();
        parts.upkeep().tick();
        parts.remote().frontier().tick();
        Marks marks = state.marks();
        if (!marks.isEmpty() && time.wallMs() - marks.agedMs() >= KEY_MEMORY_MS) {
            journal.apply(new Change.MarksAged(time.wallMs()));
        }
        store.tick();
    }

    private void windDown() {
        if (phase == Phase.ANSWERING && parts.outboxes().isEmpty()) {
            phase = Phase.SETTLING;
            switchboard.dropAll();
            links.closeAll("the queue manager is stopping");
            parts.horizons().clearSettled(true);
            journal.commit();
        }
        if (phase == Phase.SETTLING && !state.hasDiscarded() && store.settle()) {
            phase = Phase.STOPPED;
            stopped.complete(null);
        }
    }

    private void setAlarm(long nowNs) {
        long dueNs = Math.min(
                nextTickNs, Math.min(store.deadlineNs(), parts.dispatcher().deadlineNs()));
        dueNs = phase == Phase.RUNNING ? Math.min(dueNs, parts.upkeep().deadlineNs(nowNs)) : dueNs;
        if (dueNs <= nowNs
                || hasRecordsToRelease()
                || switchboard.hasStep()
                || links.hasStep()
                || (phase == Phase.RUNNING && parts.remote().frontier().hasStep())) {
            requestStep();
        } else if (dueNs < alarmNs && phase != Phase.STOPPED) {
            long setNs = dueNs;
            alarmNs = dueNs;
            loop.schedule(() -> onAlarm(setNs), dueNs - nowNs);
        }
    }

    private void onAlarm(long dueNs) {
        if (alarmNs == dueNs) {
            alarmNs = Long.MAX_VALUE;
            requestStep();
        }
    }
}
