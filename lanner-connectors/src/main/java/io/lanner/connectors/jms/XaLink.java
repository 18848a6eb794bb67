package io.lanner.connectors.jms;

import io.lanner.Definitions;
import io.lanner.Transaction;
import io.lanner.connectors.Shift;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Entry;
import io.lanner.gateway.connector.Connectors;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XASession;
import java.nio.ByteBuffer;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * Two-phase commit with the queue manager as the last resource. Batches are numbered, and its commit counts them. So a branch that is found prepared
 * is committed if the count has reached it, and has not passed it over. The count is no producer's key, since those are forgotten and a branch is not.
 */
final class XaLink implements Link {
    private static final String COUNT = "count";

    private record Branch(Bytes bridge, long number) implements Xid {
        static final int FORMAT = 0x4C4E4A42;

        @Override
        public int getFormatId() {
            return FORMAT;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return new Encoder(24).putRaw(bridge).putLong(number).bytes().toArray();
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    private final Session session;
    private final XAResource resource;
    private final Definitions definitions;
    private final String name;
    private final Bytes bridge;
    private final Voided voided;
    private long count;
    private boolean readOnly;

    /** Settles what an earlier connection has left. */
    XaLink(XASession xa, Shift shift) throws JMSException, XAException {
        session = xa.getSession();
        resource = xa.getXAResource();
        definitions = new Connectors(shift.manager()).definitions();
        name = shift.connector().name();
        if (definitions.noteOn(COUNT, name).isEmpty()) {
            shift.manager()
                    .inTransaction(transaction -> definitions.advance(
                            COUNT,
                            name,
                            Entry.ABSENT,
                            new Voided()
                                    .encode(new Encoder(24).putUuid(UUID.randomUUID()))
                                    .bytes(),
                            transaction));
        }
        Entry stored = definitions.noteOn(COUNT, name).orElseThrow();
        Decoder in = new Decoder(stored.value());
        bridge = new Encoder(16).putUuid(in.getUuid()).bytes();
        voided = new Voided(in);
        count = stored.version();
        recover();
        // The last connection may have been to another server, which may hold the next number prepared.
        voided.add(count + 1);
        shift.manager().inTransaction(this::bindTo);
        count++;
    }

    private void recover() throws XAException {
        Xid[] prepared = resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN);
        for (Xid xid : prepared == null ? new Xid[0] : prepared) {
            byte[] id = xid.getGlobalTransactionId();
            if (xid.getFormatId() == Branch.FORMAT
                    && id.length == bridge.length() + Long.BYTES
                    && bridge.hasSameContent(new Bytes(id, 0, bridge.length()))) {
                long number = ByteBuffer.wrap(id).getLong(bridge.length());
                if (number <= count && !voided.has(number)) {
                    resource.commit(xid, false);
                } else {
                    rollBack(xid);
                }
            }
        }
        // One that was never prepared is not listed, and would keep its messages out of their order until it times out.
        rollBack(next());
    }

    private void rollBack(Xid xid) throws XAException {
        try {
            resource.rollback(xid);
        } catch (XAException e) {
            if (e.errorCode != XAException.XAER_NOTA
                    && (e.errorCode < XAException.XA_RBBASE || e.errorCode > XAException.XA_RBEND)) {
                throw e;
            }
        }
    }

    private Xid next() {
        return new Branch(bridge, count + 1);
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public boolean isExact() {
        return true;
    }

    @Override
    public void begin() throws XAException {
        resource.start(next(), XAResource.TMNOFLAGS);
    }

    @Override
    public void prepare() throws XAException {
        resource.end(next(), XAResource.TMSUCCESS);
        readOnly = resource.prepare(next()) == XAResource.XA_RDONLY;
    }

    @Override
    public void bindTo(Transaction transaction) {
        definitions.advance(
                COUNT,
                name,
                count,
                voided.encode(new Encoder(64).putRaw(bridge)).bytes(),
                transaction);
    }

    @Override
    public void commit() throws XAException {
        if (!readOnly) {
            resource.commit(next(), false);
        }
        count++;
    }

    @Override
    public void finishEmpty() throws XAException {
        resource.end(next(), XAResource.TMSUCCESS);
        resource.commit(next(), true);
    }
}
