package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Usage;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Outcomes;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives each session to one connection at a time. */
final class Sessions {
    /** How long, in running time, the outcomes of a vanished client are kept. */
    private static final long MEMORY_NS = Duration.ofHours(24).toNanos();

    private static final class Session {
        final Outcomes outcomes;
        long attempt;
        long absentSinceNs;

        /** Empty after a restart, until its client is back. */
        String user = "";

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

    /** The session's earlier connection is handed to {@code displace}: nothing that it still brings may be acted on. */
    Reply logIn(
            Connection connection, Caller caller, Request.Login login, Bytes signature, Consumer<Connection> displace) {
        Session session = all.get(login.session());
        if (session == null && login.resume()) {
            // Were it opened anew and this answer lost, the next login would pass for one that is remembered.
            return new Reply.Welcome(false, run, caller.name(), signature, replicas());
        }
        if (session != null && !session.user.isEmpty() && !session.user.equals(caller.name())) {
            throw context.office().refusal(caller, "may not take over another user's session");
        }
        if (session != null && login.attempt() <= session.attempt) {
            throw new MessageQueueException(ErrorCode.SERVICE_NOT_AVAILABLE, "a newer connection has this session");
        }
        if (session != null && session.connection != null) {
            displace.accept(session.connection);
        }
        attach(connection, caller, login.session(), login.attempt());
        return new Reply.Welcome(true, run, caller.name(), signature, replicas());
    }

    private List<String> replicas() {
        Mandate mandate = context.settings().mandate();
        return mandate == null ? List.of() : mandate.clientAddresses();
    }

    void attach(Connection connection, Caller caller, UUID id, long attempt) {
        Session session = all.get(id);
        if (!context.office().callers().isCurrent(caller)) {
            throw credentialEnded();
        }
        int most = caller.isAdministrator() ? Caps.CONNECTIONS : Caps.CONNECTIONS - Caps.ADMINISTRATORS_CONNECTIONS;
        if (connected() >= most) {
            throw Caps.reached(most, "connections", "share one QueueManager among a program's threads");
        }
        if (connection.countsForUser) {
            caller.usage().take(Usage.Of.CONNECTIONS, 1);
        }
        connection.caller = caller;
        connection.staging.usage = caller.usage();
        if (session == null) {
            long number = context.state().nextSessionNumber();
            context.journal().apply(new Change.SessionOpened(number, id));
            session = new Session(context.state().session(number));
            all.put(id, session);
        }
        absent.remove(id);
        session.attempt = attempt;
        session.user = caller.name();
        session.connection = connection;
        connection.outcomes = session.outcomes;
    }

    static MessageQueueException credentialEnded() {
        return new MessageQueueException(
                ErrorCode.ACCESS_DENIED, "the credential has expired, or was changed or taken away; sign in again");
    }

    /** With {@code forGood}, its client has said that it will not be back. */
    void onClosed(Connection connection, Outcomes outcomes, boolean forGood) {
        if (connection.countsForUser) {
            connection.usage().add(Usage.Of.CONNECTIONS, -1);
        }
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
