package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Outcomes;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the connections: reads their frames as fast as the rest can take them, and drops those that misbehave. */
final class Switchboard implements Connection.Keeper {
    private static final long LOGIN_NS = Duration.ofSeconds(30).toNanos();
    private static final int STALLED_TICKS = 60;

    private final Parts parts;
    private final Journal journal;
    private final Requests requests;
    private final Context.Turns turns;
    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Set<Connection> strangers = new LinkedHashSet<>();
    private final Set<Connection> paused = new LinkedHashSet<>();
    private boolean accepting = true;
    private long reviewedVersion;

    Switchboard(Parts parts, Requests requests) {
        this.parts = parts;
        this.journal = parts.context().journal();
        this.requests = requests;
        this.turns = parts.context().turns();
        parts.remote().patches().hostWith(this::open);
    }

    Connection open(Outlet outlet, Origin origin, @Nullable Caller vouched) {
        Connection connection = new Connection(
                this,
                outlet,
                parts.outboxes().unsentBytes,
                parts.context().time().elapsedNs());
        if (!accepting) {
            connection.close();
            return connection;
        }
        connection.origin = origin;
        connection.countsForUser = vouched == null || vouched.isGuest();
        connection.greeting = new Greeting(parts, connection, vouched);
        connections.add(connection);
        strangers.add(connection);
        if (strangers.size() > Caps.STRANGERS) {
            turns.now(() -> drop(strangers.iterator().next(), unavailable("too many connections are logging in")));
        }
        return connection;
    }

    void admit(Connection connection, Caller caller) {
        try {
            if (strangers.remove(connection)) {
                parts.sessions().attach(connection, caller, parts.context().newUuid(), 0);
                journal.commit();
            }
        } catch (MessageQueueException e) {
            drop(connection, e);
        }
    }

    @Override
    public void onInput(Connection connection) {
        turns.now(() -> read(connection));
    }

    @Override
    public void onRoom(Connection connection) {
        turns.soon(() -> {
            parts.dispatcher().retry(connection);
            if (connection.patch != null) {
                connection.patch.setTaking(connection.isBelow(Caps.UNSENT_BYTES_FOR_DELIVERY));
            }
        });
    }

    @Override
    public void onClosed(Connection connection) {
        turns.soon(() -> drop(connection, null));
    }

    /** Goes on with the connections that had to wait. */
    void step() {
        if (!paused.isEmpty()) {
            for (Connection connection : List.copyOf(paused)) {
                if (mayRead(connection)) {
                    paused.remove(connection);
                    read(connection);
                }
            }
        }
    }

    /** Makes changes to users and rights hold for what is already open. It comes before the reply to such a change leaves. */
    void review(boolean onTick) {
        long version = parts.context().state().accounts().version();
        boolean changed = version != reviewedVersion;
        reviewedVersion = version;
        if (!changed && !onTick) {
            return;
        }
        parts.context().office().callers().review();
        if (changed) {
            parts.remote().lending().review();
        }
        for (Connection connection : List.copyOf(connections)) {
            boolean ended = connection.outcomes != null && connection.caller.hasEnded();
            if (ended && connection.held.isEmpty()) { // Otherwise it may be owed the answer to that very change.
                drop(connection, Sessions.credentialEnded());
            } else if (ended || (changed && connection.outcomes != null && !connection.caller.administers())) {
                parts.dispatcher().review(connection, parts.guard());
                parts.messages()
                        .giveBackAll(
                                connection,
                                queue -> !parts.guard().allows(connection.caller, queue, Guard.toReceive(queue)));
                if (ended) {
                    parts.remote().calls().forgetAll(connection);
                }
            }
        }
    }

    boolean hasStep() {
        return !paused.isEmpty() && paused.stream().anyMatch(this::mayRead);
    }

    void tick(long nowNs) {
        for (Connection connection : List.copyOf(connections)) {
            if (connection.outcomes == null && nowNs - connection.openedNs > LOGIN_NS) {
                drop(connection, unavailable("the login took too long"));
            } else if (connection.countStall() >= STALLED_TICKS) {
                drop(connection, unavailable("the client has stopped reading"));
            } else if (!connection.active) {
                connection.input.trim();
            }
            if (connection.expectsPulses
                    && connection.patch == null
                    && (connection.active || paused.contains(connection))) {
                parts.outboxes().sendAtOnce(connection, new Reply.Frame(Reply.Frame.PULSE, Reply.DONE)::encode);
            }
            connection.active = false;
        }
    }

    /** From now on no request is read and none waits; what has been done is still answered. */
    void stopReading() {
        accepting = false;
        connections.forEach(parts.dispatcher()::removeAll);
        connections.forEach(parts.remote().calls()::forgetAll);
    }

    void dropAll() {
        for (Connection connection : List.copyOf(connections)) {
            drop(connection, unavailable("the queue manager is stopping"));
        }
    }

    /** Closes every connection and touches nothing else, since the engine's state can no longer be trusted. */
    void abandonAll(String reason) {
        accepting = false;
        for (Connection connection : connections) {
            hangUp(connection, unavailable(reason));
        }
        connections.clear();
    }

    private void read(Connection connection) {
        try {
            while (connection.isOpen()) {
                if (!mayRead(connection)) {
                    paused.add(connection);
                    connection.setReading(false);
                    return;
                }
                Bytes frame = connection.input.next(
                        connection.outcomes == null ? Protocol.HANDSHAKE_FRAME_BYTES : Protocol.FRAME_BYTES);
                if (frame == null) {
                    connection.setReading(true);
                    return;
                }
                if (connection.patch != null) {
                    // With its length, which lies just before it.
                    connection.patch.write(
                            new Bytes(frame.array(), frame.offset() - Integer.BYTES, frame.length() + Integer.BYTES));
                } else {
                    handle(connection, Request.Frame.decode(frame));
                    journal.commit();
                }
            }
        } catch (MessageQueueException e) {
            drop(connection, e);
        }
    }

    private boolean mayRead(Connection connection) {
        return accepting
                && !parts.context().store().isCongested()
                && !parts.bodies().holdsUp(connection)
                && (connection.patch == null || connection.patch.hasRoom())
                && connection.isBelow(Caps.UNSENT_BYTES_FOR_INPUT);
    }

    private void handle(Connection connection, Request.Frame frame) {
        Outcomes outcomes = connection.outcomes;
        Request request = frame.request();
        if (outcomes == null) {
            greet(connection, frame.number(), request);
        } else if (request instanceof Request.Goodbye) {
            connection.outcomes = null;
            parts.sessions().onClosed(connection, outcomes, true);
            drop(connection, null);
        } else if (!parts.context().office().callers().isCurrent(connection.caller)) {
            throw Sessions.credentialEnded();
        } else if (request instanceof DirectoryRequest.PatchThrough patch) {
            patch(connection, outcomes, frame.number(), patch.machine());
        } else {
            requests.handle(connection, outcomes, frame);
        }
    }

    /** For this machine itself, the client only has to log in again. */
    private void patch(Connection connection, Outcomes outcomes, long number, String name) {
        Consumer<Reply> answer = reply -> parts.outboxes().reply(connection, number, reply, Outboxes.NOW);
        try {
            Machine machine = Addresses.parse(name);
            if (!parts.names().isThisMachine(machine)) {
                parts.remote()
                        .patches()
                        .open(connection, parts.names().memberAt(machine).id(), answer);
                return;
            }
        } catch (MessageQueueException e) {
            answer.accept(Reply.Failed.of(e));
            return;
        }
        letGo(connection);
        connection.outcomes = null;
        parts.sessions().onClosed(connection, outcomes, true);
        connection.greeting = new Greeting(parts, connection, connection.caller);
        answer.accept(Reply.DONE);
    }

    private void greet(Connection connection, long number, Request request) {
        Greeting greeting = Objects.requireNonNull(connection.greeting);
        if (request instanceof Request.Hello hello) {
            parts.outboxes().reply(connection, number, greeting.challenge(hello), Outboxes.NOW);
        } else if (request instanceof Request.Login login) {
            greeting.answer(login.proof(), new Greeting.Outcome() {
                @Override
                public void onSignedIn(Caller caller, Bytes signature) {
                    welcome(connection, number, caller, login, signature);
                }

                @Override
                public void onRefused(MessageQueueException cause) {
                    drop(connection, cause);
                }
            });
        } else {
            throw Greeting.outOfTurn();
        }
    }

    /** A password may have taken long to check. */
    private void welcome(Connection connection, long number, Caller caller, Request.Login login, Bytes signature) {
        if (!accepting || !connection.isOpen()) {
            return;
        }
        try {
            Reply welcome =
                    parts.sessions().logIn(connection, caller, login, signature, earlier -> drop(earlier, null));
            if (connection.outcomes != null) {
                strangers.remove(connection);
                connection.expectsPulses = parts.context().store().isReplicated();
            }
            parts.outboxes().reply(connection, number, welcome, journal.commit());
        } catch (MessageQueueException e) {
            drop(connection, e);
        }
    }

    private void drop(Connection connection, @Nullable MessageQueueException reason) {
        if (!connections.remove(connection)) {
            return;
        }
        strangers.remove(connection);
        paused.remove(connection);
        hangUp(connection, reason);
        letGo(connection);
        if (connection.patch != null) {
            connection.patch.shut("its client has gone");
        }
        if (connection.outcomes != null) {
            parts.sessions().onClosed(connection, connection.outcomes, connection.patch != null);
        }
        journal.commit();
    }

    private void letGo(Connection connection) {
        parts.dispatcher().removeAll(connection);
        parts.remote().calls().forgetAll(connection);
        parts.registry().forget(connection);
        parts.backups().forget(connection);
        parts.transactions().abortAll(connection);
        parts.bodies().cancelAll(connection);
        parts.messages().giveBackAll(connection, queue -> true);
        parts.remote().borrowing().giveBackAll(connection);
    }

    private static void hangUp(Connection connection, @Nullable MessageQueueException reason) {
        if (reason != null
                && connection.patch == null) { // Otherwise it could land inside one of the other machine's frames.
            Encoder out = new Encoder(128);
            new Reply.Frame(Reply.Frame.CLOSING, Reply.Failed.of(reason)).encode(out);
            connection.send(out.bytes());
        }
        connection.close();
    }

    private static MessageQueueException unavailable(String reason) {
        return new MessageQueueException(ErrorCode.SERVICE_NOT_AVAILABLE, reason);
    }
}
