package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Decide.Decision;
import java.util.List;

/** The branches of external transactions that wait for their coordinator. Deciding one here is for when that is lost. */
public final class PreparedTransactions {
    private final QueueManager manager;

    PreparedTransactions(QueueManager manager) {
        this.manager = manager;
    }

    /** Sorted by Xid. */
    public List<PreparedTransaction> list() {
        return Pages.all(
                PreparedTransaction::xid,
                after -> manager.session
                        .call(new Request.ListPrepared(after), Reply.Prepared.class)
                        .transactions());
    }

    /** Does what its other resources did, as you have found out. It stays listed until it is forgotten. */
    public void resolve(String xid, boolean commit) {
        Reply reply = manager.session.call(
                new Request.Decide(xid, commit ? Decision.FORCE_COMMIT : Decision.FORCE_ROLLBACK), Reply.class);
        PreparedTransaction.State wanted =
                commit ? PreparedTransaction.State.FORCED_COMMIT : PreparedTransaction.State.FORCED_ROLLBACK;
        if (reply instanceof Reply.Text earlier && !earlier.text().equals(wanted.name())) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE,
                    "that transaction has been " + (commit ? "rolled back" : "committed") + " already");
        }
    }

    /** Drops the record of a resolved one. A coordinator that comes back does this itself. */
    public void forget(String xid) {
        manager.session.call(new Request.Decide(xid, Decision.FORGET), Reply.Done.class);
    }
}
