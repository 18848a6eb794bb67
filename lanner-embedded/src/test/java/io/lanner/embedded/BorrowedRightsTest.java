package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.TemporaryQueue;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

/** Nobody gains a right by way of an acknowledgment, a narrow token or a former user's name; and checks block no honest work. */
class BorrowedRightsTest extends WithUsers {
    private static final String PICKS = "warehouse/private$/picks";
    private static final Duration HOUR = Duration.ofHours(1);

    private QueueManager warehouse;
    private MessageQueue picks;

    @Test
    void aResponseListThatOutgrowsItsLimitOnArrivalIsDeadLettered() {
        join();
        String one = "DIRECT=OS:.\\private$\\" + "q".repeat(100);
        String list = String.join(",", Collections.nCopies(16_300 / (one.length() + 1), one));
        owner.queue(PICKS)
                .send(Message.builder()
                        .body("x")
                        .responseQueue("FormatName:" + list)
                        .build());
        assertThat(next(owner.deadLetters().plain()).reason().orElseThrow()).contains("not a valid");
        owner.queue(PICKS).send("next");
        assertThat(next(picks).bodyText()).isEqualTo("next");
    }

    @Test
    void aUsersAcknowledgmentLeadsNoReplyToAQueueThatRefusedHer() {
        join();
        QueueManager alice = user("alice");
        orders.permissions().allow("alice", Rights.SEND);
        alice.queue(PICKS)
                .send(Message.builder()
                        .body("pay")
                        .administrationQueue(orders)
                        .acknowledge(AcknowledgeType.NEGATIVE_ARRIVAL)
                        .build());
        Message refusal = next(orders);
        assertThat(refusal.acknowledgment()).contains(Acknowledgment.ACCESS_DENIED);
        assertThat(refusal.responseQueue()).isEmpty();
    }

    @Test
    void anAcknowledgmentFromAnotherMachineDoesNotPassForItsOwners() {
        join();
        QueueManager alice = user("alice");
        orders.permissions().allow("alice", Rights.SEND);
        picks.permissions().allow("shop/alice", Rights.SEND);
        alice.queue(PICKS)
                .send(Message.builder()
                        .body("her words")
                        .administrationQueue(orders)
                        .acknowledge(AcknowledgeType.NEGATIVE_RECEIVE)
                        .build());
        warehouse.inTransaction(tx -> picks.reject(picks.receive(PATIENCE, tx).orElseThrow(), tx));
        Message answer = next(orders);
        assertThat(answer.sender()).isEqualTo("machine:warehouse");
        assertThat(answer.responseQueue()).contains(PICKS);
    }

    @Test
    void aTokenEndsOnlyThePreparedTransactionsInItsScope() throws XAException {
        owner.createQueue("other");
        QueueManager narrow = connect(owner.tokens().create("narrow", "owner", HOUR, Map.of("other", Rights.MANAGE)));
        QueueManager fitting = connect(owner.tokens().create("fitting", "owner", HOUR, Map.of("orders", Rights.SEND)));
        Xid xid = prepareSend(owner);
        assertThat(narrow.prepared().list()).isEmpty();
        assertThatThrownBy(() -> narrow.xaResource().rollback(xid)).isInstanceOf(XAException.class);
        fitting.xaResource().commit(xid, false);
        assertThat(orders.info().count()).isEqualTo(1);
    }

    @Test
    void aTokenTouchesOnlyTheWatchersInItsScope() {
        owner.createQueue("other");
        QueueManager narrow = connect(owner.tokens().create("narrow", "owner", HOUR, Map.of("orders", Rights.PEEK)));
        orders.send("one");
        assertThat(firstSeenBy(narrow)).isEqualTo("one");
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrow.queue("other").forgetWatcher("w"));
    }

    @Test
    void aNewUserInheritsNothingFromAFormerOneOfThatName() throws XAException {
        QueueManager first = user("alice");
        orders.permissions().allow("alice", Rights.MANAGE);
        orders.send("one");
        orders.send("two");
        firstSeenBy(first);
        prepareSend(first);
        owner.users().remove("alice");
        QueueManager second = user("alice");
        orders.permissions().allow("alice", Rights.MANAGE);
        assertThat(second.prepared().list()).isEmpty();
        assertThat(owner.prepared().list()).hasSize(1);
        assertThat(firstSeenBy(second)).isEqualTo("one");
    }

    @Test
    void aUserWithoutRightsLeavesNoLastingQueueAndNothingInTheAdministratorsLog() throws IOException {
        join();
        QueueManager narrow = connect(owner.tokens().create("narrow", "owner", HOUR, Map.of("orders", Rights.PEEK)));
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrow.queue(PICKS).send("x"));
        assertThat(owner.outgoing().list()).isEmpty();
        MessageQueue passing = user("alice")
                .createQueue(TemporaryQueue.newPath(), QueueOptions.defaults().withCategory(TemporaryQueue.CATEGORY));
        assertFails(
                ErrorCode.ACCESS_DENIED,
                () -> passing.update(QueueOptions.defaults().withCategory(new UUID(0, 0))));
        host.close();
        assertThat(Files.readString(temporary.resolve("shop/audit/access.log")))
                .contains("create the queue " + passing.path());
        assertThat(Files.readString(temporary.resolve("shop/audit/administration.log")))
                .doesNotContain("temporary-");
    }

    @Test
    void aRequestFromAnotherMachineCanBeResent() {
        join();
        owner.queue(PICKS)
                .send(Message.builder().body("request").responseQueue(orders).build());
        warehouse.inTransaction(tx -> picks.reject(picks.receive(PATIENCE, tx).orElseThrow(), tx));
        assertThat(warehouse.deadLetters().resend().count()).isEqualTo(1);
    }

    @Test
    void aLetterThatIsRefusedHoldsNoOthersBack() {
        QueueManager alice = user("alice");
        orders.permissions().allow("alice", Rights.SEND);
        orders.send("first");
        alice.queue("orders").send("hers");
        orders.send("last");
        owner.inTransaction(tx -> orders.receiveBatch(3, PATIENCE, tx).forEach(message -> orders.reject(message, tx)));
        owner.users().remove("alice");
        assertThat(owner.deadLetters().resend().refused()).containsOnlyKeys(orders.path());
        assertThat(orders.receiveBatch(3, PATIENCE))
                .extracting(Message::bodyText)
                .containsExactly("first", "last");
        assertThat(next(owner.deadLetters().plain()).bodyText()).isEqualTo("hers");
    }

    @Test
    void aUserMovesAMessageWhoseTemporaryResponseQueueHasGone() {
        QueueManager bob = user("bob");
        orders.permissions().allow("bob", Rights.RECEIVE);
        owner.createQueue("parked").permissions().allow("bob", Rights.SEND);
        orders.send(Message.builder()
                .body("r")
                .responseQueue(TemporaryQueue.newPath())
                .build());
        assertThat(bob.queue("orders").moveAll(bob.queue("parked"))).isEqualTo(1);
    }

    @Test
    void whatWasEncryptedBeforeARedirectCanBeResentAfterIt() {
        join();
        warehouse.createQueue("second");
        owner.queue(PICKS).send("first");
        next(picks);
        owner.outgoing().pause(PICKS);
        owner.queue(PICKS)
                .send(Message.builder().body("secret").useEncryption(true).build());
        owner.outgoing().redirect(PICKS, "warehouse/private$/second");
        owner.outgoing().resume(PICKS);
        assertThat(owner.deadLetters().plain().peek(PATIENCE)).isPresent();
        owner.outgoing().redirect(PICKS, PICKS);
        assertThat(owner.deadLetters().resend(letter -> true).count()).isEqualTo(1);
        assertThat(next(picks).bodyText()).isEqualTo("secret");
    }

    private void join() {
        warehouse = keep(start("warehouse").connect());
        picks = warehouse.createQueue("picks");
        owner.machines().join(warehouse.machines().invite());
    }

    private static Message next(MessageQueue queue) {
        return queue.receive(PATIENCE).orElseThrow();
    }

    private static String firstSeenBy(QueueManager user) {
        CompletableFuture<String> seen = new CompletableFuture<>();
        Listener watcher = user.queue("orders")
                .watch("w", ListenerOptions.defaults(), (message, tx) -> seen.complete(message.bodyText()));
        try (watcher) {
            return Caller.resultOf(seen);
        }
    }

    private static Xid prepareSend(QueueManager user) throws XAException {
        Xid xid = new XaTest.Id(1);
        Transaction tx = user.begin();
        user.queue("orders").send("prepared", tx);
        XAResource resource = user.xaResource(tx);
        resource.start(xid, XAResource.TMNOFLAGS);
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
        return xid;
    }
}
