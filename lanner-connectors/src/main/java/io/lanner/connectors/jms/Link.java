package io.lanner.connectors.jms;

import io.lanner.Transaction;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import javax.transaction.xa.XAException;

/** The provider's side of each batch: {@link #begin}, the work, {@link #prepare}, the queue manager's commit, {@link #commit}. */
interface Link {
    Session session();

    /** Whether the two commits count as one. */
    boolean isExact();

    void begin() throws XAException;

    void prepare() throws XAException, JMSException;

    /** Makes the queue manager's commit the one that decides. */
    void bindTo(Transaction transaction);

    void commit() throws XAException, JMSException;

    /** In place of the last three, where there was no work. */
    void finishEmpty() throws XAException;
}
