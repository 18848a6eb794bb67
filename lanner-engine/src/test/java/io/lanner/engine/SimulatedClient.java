package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A session as the real client keeps one: it pipelines, reconnects, and repeats every unanswered call under its old
 * number. It shows the {@link Ledger} all that it asks and all that the engine answers.
 */
final class SimulatedClient implements Wire.Peer {
    /** What a call gets when the queue manager can no longer say what became of it. */
    static final Reply UNKNOWN = new Reply.Failed(ErrorCode.SERVICE_NOT_AVAILABLE, "the outcome is unknown");

    private static final long HANDSHAKE = -1;
    private static final Request.Hello HELLO =
            new Request.Hello(Trustees.OWNER, Bytes.of(new byte[Protocol.NONCE_BYTES]));
    private static final Verifier.Secret SECRET =
            Verifier.Secret.of(Decoder.text(SimulatedMachine.TOKEN), Bytes.EMPTY, 0);
    private static final int LONGEST_REDIAL_NS = 5_000_000;

    private final SimulatedMachine machine;
    private final Map<Long, Call> calls = new HashMap<>();
    private final TreeMap<Long, Call> pending = new TreeMap<>();
    private UUID session;
    private @Nullable Wire wire;
    private boolean welcomed;
    private boolean resumes;
    private boolean away;
    private long attempt;
    private long lastNumber;
    private long run;
    private int timesForgotten;

    SimulatedClient(SimulatedMachine machine) {
        this.machine = machine;
        this.session = newSession();
        redial();
    }

    Call submit(Request request, Consumer<Reply> callback) {
        Call call = new Call(this, ++lastNumber, request, callback);
        calls.put(call.number, call);
        pending.put(call.number, call);
        machine.ledger.onIssued(call);
        if (welcomed) {
            transmit(call);
        }
        return call;
    }

    Call submit(Request request) {
        return submit(request, reply -> {});
    }

    /** Runs the machine until the reply has come. */
    Reply call(Request request) {
        List<Reply> replies = new ArrayList<>();
        submit(request, replies::add);
        if (!machine.runUntil(() -> !replies.isEmpty())) {
            throw new AssertionError("the queue manager has stopped", machine.failure());
        }
        return replies.get(0);
    }

    /** A notice is lost if there is no connection. */
    void tell(Request.Notice notice) {
        machine.ledger.onNotice(this, notice);
        if (welcomed) {
            write(++lastNumber, notice);
        }
    }

    void cancel(Call read) {
        read.cancelled = true;
        tell(new Request.Cancel(read.number));
    }

    int unanswered() {
        return pending.size();
    }

    boolean isConnected() {
        return welcomed;
    }

    boolean isConnectedBy(Wire other) {
        return welcomed && other.equals(wire);
    }

    int timesForgotten() {
        return timesForgotten;
    }

    /** Runs the machine until it has a connection. */
    Wire wire() {
        machine.runUntil(this::isConnected);
        return wire;
    }

    /** Gives up its connection without a word, and so misses the replies on it. Returns it, if there was one. */
    @Nullable
    Wire abandonConnection() {
        Wire old = wire;
        wire = null;
        welcomed = false;
        redial();
        return old;
    }

    /** Drops its connection, and makes no other until it comes back. */
    void goAway() {
        away = true;
        Wire old = abandonConnection();
        if (old != null) {
            old.reset();
        }
    }

    /** Ends its session, which the engine then forgets. */
    void close() {
        tell(new Request.Goodbye());
        away = true;
        abandonConnection();
    }

    void comeBack() {
        away = false;
        redial();
    }

    @Override
    public void onReply(Wire from, Reply.Frame frame) {
        Reply reply = frame.reply();
        boolean heard = from.equals(wire);
        if (frame.number() == Reply.Frame.CLOSING) {
            if (((Reply.Failed) reply).code() != ErrorCode.SERVICE_NOT_AVAILABLE) {
                throw new AssertionError("a client that kept the rules was dropped: " + reply);
            }
        } else if (frame.number() != HANDSHAKE) {
            machine.ledger.onReply(calls.get(frame.number()), reply, from);
            if (heard) {
                pending.remove(frame.number()).callback.accept(reply);
            }
        } else if (heard && reply instanceof Reply.Challenge challenge) {
            write(
                    HANDSHAKE,
                    new Request.Login(SECRET.proof(Protocol.exchange(HELLO, challenge)), session, ++attempt, resumes));
        } else if (heard) {
            onWelcome((Reply.Welcome) reply);
        }
    }

    @Override
    public void onClosed(Wire closed) {
        if (closed.equals(wire)) {
            abandonConnection();
        }
    }

    private void onWelcome(Reply.Welcome welcome) {
        boolean restarted = welcome.run() != run;
        run = welcome.run();
        resumes = welcome.remembered();
        for (Call call : List.copyOf(pending.values())) {
            boolean mayHaveRun = call.timesSent > 0 && call.request instanceof Request.Command;
            if (mayHaveRun && (!welcome.remembered() || (restarted && call.express))) {
                pending.remove(call.number).callback.accept(UNKNOWN);
            }
        }
        if (welcome.remembered()) {
            welcomed = true;
            pending.values().forEach(this::transmit);
        } else {
            timesForgotten++;
            session = newSession();
            abandonConnection().reset();
        }
    }

    private void redial() {
        machine.scheduler.outside.schedule(this::dial, machine.random.nextInt(LONGEST_REDIAL_NS));
    }

    private void dial() {
        if (wire == null && !away) {
            wire = machine.dial(this);
            if (wire == null) {
                redial();
            } else {
                write(HANDSHAKE, HELLO);
            }
        }
    }

    private void transmit(Call call) {
        if (call.timesSent++ == 0) {
            call.wire = wire;
        }
        write(call.number, call.request);
    }

    private void write(long number, Request request) {
        long oldestUnanswered = pending.values().stream()
                .filter(call -> call.request instanceof Request.Command)
                .mapToLong(call -> call.number)
                .findFirst()
                .orElse(number);
        wire.write(new Request.Frame(number, oldestUnanswered, request));
    }

    private UUID newSession() {
        return new UUID(machine.random.nextLong(), machine.random.nextLong());
    }
}
