package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Protocol.Prover;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Outcomes;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks credentials, and gives each session to one connection at a time. */
final class Sessions {
    /** How long, in running time, the outcomes of a vanished client are kept. */
    private static final long MEMORY_NS = Duration.ofHours(24).toNanos();

    private static final class Session {
        final Outcomes outcomes;
        long attempt;
        long absentSinceNs;

        @Nullable
        Connection connection;

        Session(Outcomes outcomes) {
            this.outcomes = outcomes;
        }
    }

    private final Context context;
    private final long run;
    private final Map<UUID, Session> all = new HashMap<>();

    /** Those without a connection, longest absent first. */
    private final Map<UUID, Session> absent = new LinkedHashMap<>();

    Sessions(Context context) {
        this.context = context;
        this.run = context.random().nextLong();
        for (Outcomes outcomes : context.state().sessions()) {
            Session session = new Session(outcomes);
            all.put(outcomes.session(), session);
            markAbsent(session);
        }
    }

    int connected() {
        return all.size() - absent.size();
    }

    Reply challenge(Connection connection, Request.Hello hello) {
        Bytes nonce =
                new Encoder(Protocol.NONCE_BYTES).putUuid(context.newUuid()).bytes();
        byte[] secret = context.settings().ownerToken().toArray();
        int port = context.settings().port();
        connection.expectedProof = Protocol.proof(Prover.CLIENT, secret, hello.nonce(), nonce, port);
        return new Reply.Challenge(
                nonce, port, Bytes.of(Protocol.proof(Prover.SERVER, secret, hello.nonce(), nonce, port)));
    }

    /** The session's earlier connection is handed to {@code displace}: nothing that it still brings may be acted on. */
    Reply logIn(Connection connection, Request.Login login, Consumer<Connection> displace) {
        if (!MessageDigest.isEqual(connection.expectedProof, login.proof().toArray())
                || !login.user().equalsIgnoreCase(Protocol.OWNER)) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    "the user or credential is wrong; sign in as owner, with the text of owner.token");
        }
        Session session = all.get(login.session());
        if (session == null && login.resume()) {
            // Were it opened anew and this answer lost, the next login would pass for one that is remembered.
            return new Reply.Welcome(false, run);
        }
        if (session != null && login.attempt() <= session.attempt) {
            throw new MessageQueueException(ErrorCode.SERVICE_NOT_AVAILABLE, "a newer connection has this session");
        }
        if (session != null && session.connection != null) {
            displace.accept(session.connection);
        }
        attach(connection, login.session(), login.attempt());
        return new Reply.Welcome(true, run);
    }

    void attach(Connection connection, UUID id, long attempt) {
        Session session = all.get(id);
        if (connected() >= Caps.CONNECTIONS) {
            throw Caps.reached(Caps.CONNECTIONS, "connections", "share one QueueManager among a program's threads");
        }
        if (session == null) {
            long number = context.state().nextSessionNumber();
            context.journal().apply(new Change.SessionOpened(number, id));
            session = new Session(context.state().session(number));
            all.put(id, session);
        }
        absent.remove(id);
        session.attempt = attempt;
        session.connection = connection;
        connection.outcomes = session.outcomes;
    }

    /** With {@code forGood}, its client has said that it will not be back. */
    void onClosed(Outcomes outcomes, boolean forGood) {
        Session session = all.get(outcomes.session());
        if (session != null && forGood) {
            forget(session);
        } else if (session != null) {
            markAbsent(session);
        }
    }

    void forgetOld() {
        long cutOffNs = context.time().elapsedNs() - MEMORY_NS;
        while (!absent.isEmpty()) {
            Session oldest = absent.values().iterator().next();
            if (oldest.absentSinceNs > cutOffNs && absent.size() <= Caps.ABSENT_SESSIONS) {
                return;
            }
            forget(oldest);
        }
    }

    private void markAbsent(Session session) {
        session.connection = null;
        session.absentSinceNs = context.time().elapsedNs();
        absent.put(session.outcomes.session(), session);
    }

    private void forget(Session session) {
        all.remove(session.outcomes.session());
        absent.remove(session.outcomes.session());
        context.journal().apply(new Change.SessionClosed(session.outcomes.number()));
    }
}
