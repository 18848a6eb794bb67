package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueXaResource;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

class TransactionCommandsTest extends ServedTest {
    @Test
    void anInDoubtTransactionIsListedResolvedWithConsentAndForgotten() throws XAException {
        Xid xid = new Xid() {
            @Override
            public int getFormatId() {
                return 1;
            }

            @Override
            public byte[] getGlobalTransactionId() {
                return new byte[] {10};
            }

            @Override
            public byte[] getBranchQualifier() {
                return new byte[0];
            }
        };
        queue.send("order");
        QueueXaResource resource = manager.xaResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        queue.receive(resource.transaction());
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);

        assertThat(lanner("transaction", "list").ok()).containsPattern("1:0a: +in-doubt .* ./private\\$/q");
        lanner("transaction", "resolve", "1:0a:", "--rollback").fails(2, "--force");
        lanner("transaction", "resolve", "1:0a:", "--forget").fails(1, "in doubt");
        lanner("transaction", "resolve", "1:0A:", "--rollback", "--force").ok();

        assertThat(lanner("receive", "q").ok()).isEqualTo("order\n");
        assertThat(lanner("transaction", "list", "--json").ok()).contains("forced-rollback");
        lanner("transaction", "resolve", "1:0a:", "--forget").ok();
        lanner("transaction", "resolve", "1:0a:", "--commit", "--force").fails(1, "no prepared transaction");
    }
}
