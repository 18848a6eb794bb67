package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The contract's machine, and an embedded warehouse that it reaches over real TLS. */
class TwoMachinesTest extends Contract {
    private QueueManager warehouse;
    private MessageQueue picks;
    private MessageQueue remotePicks;

    @BeforeEach
    void join() {
        openWarehouse();
        assertThat(manager.machines().join(warehouse.machines().invite())).isEqualTo("warehouse");
        remotePicks = manager.queue("warehouse/private$/picks");
    }

    private void openWarehouse() {
        warehouse = Embedded.open(
                temporary.resolve("warehouse"), EmbeddedOptions.defaults().withName("warehouse"));
        picks = warehouse.ensureQueue("picks", QueueOptions.transactional());
    }

    @AfterEach
    void closeWarehouse() {
        warehouse.close();
    }

    @Test
    void messagesWaitForAMachineThatIsOffAndKeepTheirIdAndProperties() {
        warehouse.close();
        byte[] large = randomBytes(5 << 20);
        MessageId id = remotePicks.send(
                Message.builder().body("first").label("é").header("k", "v").build());
        remotePicks.send(large);
        manager.inTransaction(tx -> numbers(3000).forEach(number -> remotePicks.send(number, tx)));
        assertThat(manager.status().outgoing()).isEqualTo(3002);
        assertThat(manager.outgoing().browse(remotePicks.path()))
                .hasSize(3002)
                .first()
                .extracting(Message::id)
                .isEqualTo(id);
        openWarehouse();

        Message first = picks.receive(PATIENCE).orElseThrow();
        assertThat(List.of(first.id(), first.label(), first.headers())).containsExactly(id, "é", Map.of("k", "v"));
        assertThat(picks.receive(PATIENCE).orElseThrow().bodyBytes()).isEqualTo(large);
        picks.peek(PATIENCE);
        assertThat(drain(picks)).isEqualTo(numbers(3000));
        eventually(() -> manager.status().outgoing() == 0);
    }

    @Test
    void aTcpNameReachesTheMemberThatListensThereAndAKeySuppressesARepeat() {
        String address = warehouse.machines().list().get(0).addresses().get(0);
        MessageQueue direct = manager.queue("FormatName:DIRECT=TCP:" + address + "\\private$\\picks");

        assertThat(direct.sendOnce("key", "once")).isEqualTo(remotePicks.sendOnce("key", "twice"));

        eventually(() -> manager.status().outgoing() == 0);
        assertThat(drain(picks)).containsExactly("once");
    }

    @Test
    void refusalsAreDeadLetteredHereWithTheirReason() {
        remotePicks.send(Message.builder().body("express").express(true).build());
        manager.inTransaction(tx -> manager.queue("warehouse/private$/typo").send("order", tx));

        Message express = manager.queue("./deadletter$").receive(PATIENCE).orElseThrow();
        Message order = manager.queue("./xactdeadletter$").receive(PATIENCE).orElseThrow();
        assertThat(express.deadLetter().orElseThrow().acknowledgment())
                .isEqualTo(Acknowledgment.NOT_TRANSACTIONAL_MESSAGE);
        assertThat(order.bodyText()).isEqualTo("order");
        assertThat(order.deadLetter().orElseThrow().destination()).isEqualTo("warehouse/private$/typo");
        assertFails(
                ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                () -> manager.queue("./deadletter$").send("x"));
    }

    @Test
    void anotherMachinesQueuesCanBeListedPeekedAndReceivedFrom() {
        byte[] large = randomBytes(3 << 20);
        picks.send("first");
        picks.send(large);

        assertThat(manager.queues("Warehouse")).extracting(QueueInfo::path).containsExactly("warehouse/private$/picks");
        assertThat(remotePicks.peek().bodyText()).isEqualTo("first");
        try (Transaction aborted = manager.begin()) {
            remotePicks.receive(aborted);
        }
        Message again = remotePicks.receive();
        assertThat(List.of(again.bodyText(), again.deliveryCount())).containsExactly("first", 2);
        assertThat(remotePicks.receive().bodyBytes()).isEqualTo(large);
        assertThat(remotePicks.receive(Duration.ofMillis(10))).isEmpty();
        assertThat(remotePicks.info().count()).isZero();
        assertFails(
                ErrorCode.QUEUE_NOT_FOUND,
                () -> manager.queue("warehouse/private$/typo").peek(ZERO));
    }

    @Test
    void aRemoteReceiveCommitsWithALocalSendEvenIfItsMachineHasGone() {
        picks.send("once");
        try (Transaction tx = manager.begin()) {
            orders.send(remotePicks.receive(tx), tx);
            warehouse.close();
            tx.commit();
        }
        assertThat(assertFails(ErrorCode.REMOTE_MACHINE_NOT_AVAILABLE, () -> remotePicks.peek(ZERO)))
                .hasMessageContaining("warehouse cannot be reached");
        openWarehouse();

        assertThat(picks.receive(ZERO)).isEmpty();
        eventually(() -> picks.info().count() == 0);
        assertThat(drain(orders)).containsExactly("once");
    }

    @Test
    void aListenerWorksOffAnotherMachinesQueueAndSetsItsPoisonAsideThere() {
        Stream.of("0", "bad", "1").forEach(picks::send);

        try (Listener listener = remotePicks.listen(
                ListenerOptions.defaults().withMaxAttempts(1).withBackOff(ZERO, ZERO),
                (message, tx) -> orders.send(Integer.toString(Integer.parseInt(message.bodyText())), tx))) {
            eventually(() -> orders.info().count() == 2 && picks.info().count() == 1);
        }

        assertThat(drain(orders)).isEqualTo(numbers(2));
        assertThat(drain(warehouse.queue("picks;poison"))).containsExactly("bad");
    }

    @Test
    void aMachineOfAnotherEnterpriseIsRefusedAndTheQueueSaysSo() {
        warehouse.machines().resetIdentity("");
        warehouse.machines().invite();
        remotePicks.send("kept");
        manager.outgoing().resume(remotePicks.path());

        eventually(() -> manager.outgoing()
                .list()
                .get(0)
                .delay()
                .filter(delay -> delay.reason().contains("not from this enterprise"))
                .isPresent());
        assertThat(picks.info().count()).isZero();
        assertThat(manager.status().outgoing()).isEqualTo(1);
    }

    @Test
    void aLongNameWithLettersOutsideTheBasicPlaneGetsACertificate() {
        String name = "a".repeat(31) + "𐐷".repeat(40);
        manager.machines().resetIdentity(name);

        manager.machines().join(warehouse.machines().invite());

        assertThat(manager.queues("warehouse")).hasSize(1);
    }

    @Test
    void salvageKeepsMembershipAndStreams() {
        remotePicks.send("first");
        eventually(() -> manager.status().outgoing() == 0);
        warehouse.close();
        remotePicks.send("second");
        stop();
        Repair.salvage(temporary.resolve("data"), temporary.resolve("copy"), bytes -> {});
        openWarehouse();

        try (QueueManager copy = Embedded.open(temporary.resolve("copy"))) {
            copy.queue(remotePicks.path()).send("third");
            eventually(() -> copy.status().outgoing() == 0);
            assertThat(copy.outgoing().list().get(0).loss()).isEmpty();
        }
        assertThat(drain(picks)).containsExactly("first", "second", "third");
    }

    @Test
    void repliesAcknowledgmentsAndFailedTransactionalMessagesFindTheirWayBack() {
        MessageQueue admin = manager.createQueue("admin");
        Message order = Message.builder()
                .body(randomBytes(2 << 20))
                .administrationQueue(admin)
                .acknowledge(AcknowledgeType.ALL)
                .build();
        try (Listener listener = picks.listen((message, tx) -> {
            if (message.responseQueue().isPresent()) {
                warehouse.reply(message, "from " + message.sourceMachine(), tx);
            } else {
                picks.reject(message, tx);
            }
        })) {
            assertThat(remotePicks
                            .request("who?", plain, PATIENCE)
                            .orElseThrow()
                            .bodyText())
                    .isEqualTo("from store-7");
            manager.inTransaction(tx -> remotePicks.send(order, tx));

            Message returned =
                    manager.deadLetters().transactional().receive(PATIENCE).orElseThrow();
            assertThat(returned.bodyBytes()).isEqualTo(order.bodyBytes());
            assertThat(returned.deadLetter())
                    .contains(new DeadLetter(
                            Acknowledgment.RECEIVE_REJECTED, remotePicks.path(), "its receiver rejected it"));
        }
        assertThat(List.of(admin.receive(), admin.receive()))
                .extracting(told -> told.acknowledgment().orElseThrow() + " "
                        + told.responseQueue().orElseThrow())
                .containsExactly("REACH_QUEUE warehouse/private$/picks", "RECEIVE_REJECTED warehouse/private$/picks");
    }

    @Test
    void anotherMachinesQueueCanBeSearchedSteppedThroughMovedFromAndHeldExclusively() {
        List<MessageId> ids = numbers(4).stream()
                .map(number -> picks.send(
                        Message.builder().body(number).responseQueue("replies").build()))
                .toList();

        assertThat(remotePicks.receiveById(ids.get(2)).orElseThrow().responseQueue())
                .contains("warehouse/private$/replies");
        assertThat(remotePicks.move(
                        remotePicks
                                .cursor()
                                .peekNext(Duration.ZERO)
                                .orElseThrow()
                                .lookupId(),
                        remotePicks.subqueue("held")))
                .isTrue();
        assertThat(picks.subqueue("held").receive(PATIENCE).orElseThrow().id()).isEqualTo(ids.get(0));
        assertThat(remotePicks.moveAll(orders)).isEqualTo(2);
        assertThat(orders).extracting(Message::id).containsExactly(ids.get(1), ids.get(3));

        QueueManager vanishing = connect();
        vanishing.queue(remotePicks.path()).exclusive();
        assertFails(ErrorCode.SHARING_VIOLATION, () -> picks.receive(Duration.ZERO));
        long connections = manager.status().connections();
        vanishing.close();
        eventually(() -> manager.status().connections() < connections);
        assertThat(remotePicks.receive(Duration.ZERO)).isEmpty();
    }
}
