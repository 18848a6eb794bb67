package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Reply;
import io.lanner.store.Pin;
import io.lanner.store.Store;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lends the store's files to one backup at a time, for as long as its connection lasts. */
final class Backups {
    private record Loan(Connection holder, Pin pin) {}

    private final Store store;
    private final Admission admission;
    private @Nullable Loan loan;

    Backups(Local local) {
        this.store = local.context().store();
        this.admission = local.admission();
    }

    void pin(Connection connection, Consumer<Reply> answer) {
        if (loan != null) {
            throw new MessageQueueException(
                    ErrorCode.SHARING_VIOLATION, "another backup is being taken; let it finish");
        }
        loan = new Loan(connection, store.pin(number -> {
            if (number.isEmpty()) {
                forget(connection);
            }
            answer.accept(
                    number.isPresent() ? new Reply.Count(number.getAsLong()) : Reply.Failed.of(admission.diskFull()));
        }));
    }

    Reply unpin(Connection connection, long number) {
        return new Reply.Count(loan != null && loan.pin().is(number) && forget(connection) ? 1 : 0);
    }

    /** Says whether it had a pin that still held. */
    boolean forget(Connection connection) {
        Loan ended = loan;
        if (ended == null || !ended.holder().equals(connection)) {
            return false;
        }
        loan = null;
        return store.unpin(ended.pin());
    }
}
