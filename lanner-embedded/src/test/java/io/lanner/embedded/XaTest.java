package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.randomBytes;
import static java.time.Duration.ZERO;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.QueueXaResource;
import io.lanner.Transaction;
import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.QueueOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The test plays the coordinator. */
class XaTest extends Contract {
    record Id(int number) implements Xid {
        @Override
        public int getFormatId() {
            return 7;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {(byte) number, -1};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    private static final Xid ONE = new Id(1);
    private static final Xid TWO = new Id(2);

    private QueueXaResource worked(Xid xid, Consumer<Transaction> work) throws XAException {
        QueueXaResource resource = manager.xaResource();
        resource.start(xid, TMNOFLAGS);
        work.accept(resource.transaction());
        resource.end(xid, TMSUCCESS);
        return resource;
    }

    private static void assertXa(int code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        XAException.class,
                        e -> assertThat(e.errorCode).as(e.getMessage()).isEqualTo(code));
    }

    @Test
    void aPreparedBranchOutlivesItsClientARestartItsTimeLimitAndAPurgeAndCommitsOnce() throws XAException {
        byte[] large = randomBytes(2 << 20);
        orders.send(Message.builder()
                .body("order")
                .timeToBeReceived(Duration.ofSeconds(1))
                .build());
        QueueXaResource first = worked(ONE, tx -> {
            orders.receive(tx);
            plain.send(large, tx);
            plain.send("second", tx);
        });
        assertThat(first.prepare(ONE)).isEqualTo(XA_OK);
        orders.send(Message.builder()
                .timeToBeReceived(Duration.ofSeconds(1))
                .useDeadLetterQueue(false)
                .build());
        restart(EmbeddedOptions.defaults());
        eventually(() -> orders.info().count() == 1);

        assertThat(orders.purge() + plain.purge()).isZero();
        assertThat(orders.receive(ZERO)).isEmpty();
        assertFails(ErrorCode.QUEUE_IN_DOUBT, () -> manager.deleteQueue("plain"));
        assertThat(manager.prepared().list())
                .singleElement()
                .extracting(PreparedTransaction::xid, PreparedTransaction::sends, PreparedTransaction::queues)
                .containsExactly("7:01ff:01", 2, List.of(orders.path(), plain.path()));

        QueueXaResource later = connect().xaResource();
        later.commit(later.recover(TMSTARTRSCAN)[0], false);
        assertXa(XAException.XAER_NOTA, () -> later.commit(ONE, false));
        assertThat(plain.receive().bodyBytes()).isEqualTo(large);
        assertThat(plain.receive().isLastInTransaction()).isTrue();
        assertThat(manager.status().bytes()).isZero();
    }

    @Test
    void aRollbackBeforeOrAfterThePreparePutsEverythingBack() throws XAException {
        orders.send("order");
        worked(ONE, tx -> plain.send(orders.receive(tx), tx)).rollback(ONE);
        QueueXaResource second = worked(TWO, tx -> plain.send(orders.receive(tx), tx));
        second.prepare(TWO);
        second.rollback(TWO);

        assertThat(orders.receive().deliveryCount()).isEqualTo(3);
        assertThat(manager.status().messages()).isZero();
        assertXa(XAException.XAER_NOTA, () -> second.rollback(TWO));
    }

    @Test
    void aPreparedSendKeepsItsRoomAndARefusalAtThePrepareIsARollbackWithItsCause() throws XAException {
        plain.update(QueueOptions.defaults().withQuota(1500));
        QueueXaResource first = worked(ONE, tx -> plain.send(new byte[1000], tx));
        first.prepare(ONE);
        QueueXaResource second = worked(TWO, tx -> plain.send(new byte[1000], tx));

        assertThatThrownBy(() -> second.prepare(TWO))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XA_RBROLLBACK)
                .hasMessageContaining("quota");
        plain.update(QueueOptions.defaults().withQuota(1));
        first.commit(ONE, false);

        assertThat(plain.info().count()).isEqualTo(1);
    }

    @Test
    void aBranchCanBeSuspendedJoinedAndCommittedInOnePhaseButOnlyByItsCoordinator() throws XAException {
        QueueXaResource resource = manager.xaResource();
        assertFails(ErrorCode.TRANSACTION_USAGE, resource::transaction);
        resource.start(ONE, TMNOFLAGS);
        Transaction tx = resource.transaction();
        plain.send("a", tx);
        assertFails(ErrorCode.TRANSACTION_USAGE, tx::commit);
        resource.end(ONE, TMSUSPEND);
        assertXa(XAException.XAER_PROTO, () -> resource.prepare(ONE));
        resource.start(TWO, TMNOFLAGS);
        resource.end(TWO, TMSUCCESS);
        assertThat(resource.prepare(TWO)).isEqualTo(XA_RDONLY);
        resource.start(ONE, TMRESUME);
        resource.end(ONE, TMSUCCESS);

        QueueXaResource other = manager.xaResource();
        assertThat(List.of(other.isSameRM(resource), connect().xaResource().isSameRM(resource)))
                .containsExactly(true, false);
        assertXa(XAException.XAER_DUPID, () -> other.start(ONE, TMNOFLAGS));
        other.start(ONE, TMJOIN);
        plain.send("b", other.transaction());
        other.end(ONE, TMSUCCESS);
        resource.commit(ONE, true);

        assertThat(drain(plain)).containsExactly("a", "b");
        assertFails(ErrorCode.TRANSACTION_USAGE, () -> plain.send("c", tx));
    }

    @Test
    void aBranchThatIsNotPreparedInTimeIsRolledBack() throws XAException {
        orders.send("order");
        QueueXaResource resource = manager.xaResource();
        resource.setTransactionTimeout(1);
        resource.start(ONE, TMNOFLAGS);
        orders.receive(resource.transaction());

        assertThat(orders.peek(PATIENCE)).isPresent();

        assertXa(XAException.XA_RBTIMEOUT, () -> resource.end(ONE, TMSUCCESS));
        assertXa(XAException.XA_RBTIMEOUT, () -> resource.commit(ONE, true));
    }

    @Test
    void aReceiveThatIsWaitingWhenItsBranchIsRolledBackKeepsNothing() throws XAException {
        QueueXaResource resource = manager.xaResource();
        resource.start(ONE, TMNOFLAGS);
        Transaction tx = resource.transaction();
        Caller<?> receiver = Caller.run(() -> assertFails(ErrorCode.TRANSACTION_ABORTED, () -> orders.receive(tx)))
                .inside(Session.class, "await");
        resource.end(ONE, TMFAIL);
        resource.rollback(ONE);

        orders.send("order");

        receiver.result();
        assertThat(orders.receive().deliveryCount()).isEqualTo(1);
    }

    @Test
    void aCoordinatorLearnsOfAnAdministratorsDecisionUntilItForgetsIt() throws XAException {
        QueueXaResource resource = worked(ONE, tx -> plain.send("forced", tx));
        resource.prepare(ONE);
        assertXa(XAException.XAER_PROTO, () -> resource.forget(ONE));

        manager.prepared().resolve("7:01ff:01", true);
        restart(EmbeddedOptions.defaults());

        QueueXaResource later = manager.xaResource();
        assertFails(ErrorCode.TRANSACTION_USAGE, () -> manager.prepared().resolve("7:01ff:01", false));
        assertXa(XAException.XA_HEURCOM, () -> later.rollback(ONE));
        assertThat(later.recover(TMSTARTRSCAN)).hasSize(1);
        later.forget(ONE);
        assertThat(later.recover(TMSTARTRSCAN)).isEmpty();
        assertThat(drain(plain)).containsExactly("forced");
    }

    @Test
    void salvageKeepsAPreparedBranch() throws XAException {
        orders.send("order");
        worked(ONE, tx -> plain.send(orders.receive(tx), tx)).prepare(ONE);
        stop();

        Repair.salvage(temporary.resolve("data"), temporary.resolve("copy"), bytes -> {});

        try (QueueManager copy = Embedded.open(temporary.resolve("copy"))) {
            copy.xaResource().commit(ONE, false);
            assertThat(drain(copy.queue("plain"))).containsExactly("order");
            assertThat(copy.status().messages()).isZero();
        }
    }

    @Test
    @ExtendWith(QuietListeners.class)
    void aListenersMessageStaysLockedThroughItsBackOffWhenTheCoordinatorRollsBack() throws InterruptedException {
        orders.send("order");
        CountDownLatch rolledBack = new CountDownLatch(1);

        Listener listener = orders.listen(
                ListenerOptions.defaults().withBackOff(Duration.ofDays(1), Duration.ofDays(1)), (message, tx) -> {
                    QueueXaResource resource = manager.xaResource(tx);
                    resource.start(ONE, TMNOFLAGS);
                    resource.rollback(ONE);
                    rolledBack.countDown();
                });

        rolledBack.await();
        assertThat(orders.receive(ZERO)).isEmpty();
        listener.close();
        assertThat(orders.receive().deliveryCount()).isEqualTo(2);
    }
}
