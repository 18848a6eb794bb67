package io.lanner.connectors.jms;

import io.lanner.Transaction;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** Without XA, whichever side gains the messages commits first. A failure between the two then repeats them, and never loses them. */
record LocalLink(Session session, boolean outward) implements Link {
    @Override
    public boolean isExact() {
        return false;
    }

    @Override
    public void begin() {}

    @Override
    public void prepare() throws JMSException {
        if (outward) {
            session.commit();
        }
    }

    @Override
    public void bindTo(Transaction transaction) {}

    @Override
    public void commit() throws JMSException {
        if (!outward) {
            session.commit();
        }
    }

    @Override
    public void finishEmpty() {}
}
