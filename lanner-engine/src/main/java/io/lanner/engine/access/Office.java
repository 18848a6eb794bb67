package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.engine.state.Accounts;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.State;
import io.lanner.store.Time;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What the parts of this package work with.
 *
 * @param engine runs a task as the engine's own work; any thread may hand it one
 */
public record Office(State state, Journal journal, Callers callers, Time time, Warden warden, Executor engine) {
    Accounts accounts() {
        return state.accounts();
    }

    public void audit(AuditEvent.Kind kind, Object user, Object from, String what) {
        warden.audit().accept(new AuditEvent(time.wallMs(), kind, user.toString(), from.toString(), Texts.shown(what)));
    }

    /** Records a refusal, and returns it. */
    public MessageQueueException refusal(Caller caller, String what) {
        audit(AuditEvent.Kind.REFUSAL, caller, "", what);
        return new MessageQueueException(ErrorCode.ACCESS_DENIED, Texts.shown(caller + " " + what));
    }

    /** Runs a job on a worker, and goes on with its result on the engine's thread. A failure stops the engine. */
    public <T> void offload(Executor worker, Supplier<T> job, Consumer<T> then) {
        worker.execute(() -> {
            try {
                T result = job.get();
                engine.execute(() -> then.accept(result));
            } catch (RuntimeException | Error e) {
                engine.execute(() -> {
                    throw e;
                });
            }
        });
    }

    public static MessageQueueException invalid(String message) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, message);
    }

    static void checkCount(int count, int limit, String ofWhat) {
        if (count >= limit) {
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_RESOURCES,
                    "the limit of " + limit + " " + ofWhat + " is reached; remove some");
        }
    }
}
