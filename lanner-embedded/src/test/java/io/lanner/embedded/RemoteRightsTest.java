package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.Privacy;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The shop sends to a warehouse, over real TLS and with real cryptography. */
class RemoteRightsTest extends WithUsers {
    private static final String PICKS = "warehouse/private$/picks";
    private static final String SECRET = "card 4111-1111 ";

    private QueueManager warehouse;
    private MessageQueue picks;

    @BeforeEach
    void join() {
        warehouse = keep(start("warehouse").connect());
        picks = warehouse.createQueue("picks");
        owner.machines().join(warehouse.machines().invite());
    }

    @Test
    void aMessageIsCheckedAsItsSenderAlsoWhenItIsSentAgain() {
        QueueManager alice = user("alice");
        owner.queue(PICKS).send("the owner's");
        alice.queue(PICKS).send("hers");
        assertThat(picks.receive(PATIENCE).orElseThrow().sender()).isEqualTo("shop/owner");
        assertThat(deadLetter().reason())
                .hasValueSatisfying(
                        reason -> assertThat(reason).contains("shop/alice", "right send", "./private$/picks"));

        assertThat(owner.deadLetters().resend().count()).isEqualTo(1);
        assertThat(deadLetter().acknowledgment()).contains(Acknowledgment.ACCESS_DENIED);
        picks.permissions().allow("SHOP\\Alice", Rights.SEND);
        owner.deadLetters().resend();
        assertThat(picks.receive(PATIENCE).orElseThrow().sender()).isEqualTo("shop/alice");

        picks.permissions().deny("shop", Rights.SEND);
        owner.queue(PICKS).send(new byte[3 << 20]);
        assertThat(deadLetter().reason())
                .hasValueSatisfying(reason -> assertThat(reason).contains("shop/owner"));
        assertThat(picks.info().count()).isZero();
    }

    @Test
    void beingAnAdministratorCountsAsItWasAtTheSend() {
        QueueManager alice = user("alice");
        owner.groups().add("administrators", "alice");
        alice.queue(PICKS).send("as one");
        assertThat(picks.receive(PATIENCE)).isPresent();

        owner.groups().remove("administrators", "alice");
        connect(owner.tokens().create("again", "alice", Duration.ofHours(1)))
                .queue(PICKS)
                .send("no longer");
        assertThat(deadLetter().bodyText()).isEqualTo("no longer");
    }

    @Test
    void readingAnotherMachinesQueueTakesTheRightThereAndTheScopeHere() {
        MessageQueue hers = user("alice").queue(PICKS);
        picks.send(new byte[2 << 20]);
        assertFails(ErrorCode.ACCESS_DENIED, hers::peek);
        assertThat(connect(owner.tokens().create("t", "alice", Duration.ofHours(1)))
                        .queues("warehouse"))
                .isEmpty();
        QueueManager narrowed =
                connect(owner.tokens().create("n", "owner", Duration.ofHours(1), Map.of(PICKS, Rights.PEEK)));
        assertThat(narrowed.queue(PICKS).peek().bodySize()).isEqualTo(2 << 20);
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrowed.queue(PICKS).receive());
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrowed.queue(PICKS).send("no"));

        warehouse.groups().create("shops");
        warehouse.groups().add("shops", "machine:shop");
        picks.permissions().allow("shops", Rights.RECEIVE);
        hers.receive();
        CompletableFuture<Message> waiting = hers.receiveAsync();
        hers.info();
        warehouse.groups().remove("shops", "machine:shop");

        assertThatThrownBy(waiting::join).hasMessageContaining("shop/alice lacks the right receive");
    }

    @Test
    void acknowledgmentsAndRepliesGoOnlyWhereTheSenderMay() {
        MessageQueue hers = user("alice").queue(PICKS);
        MessageQueue payments = warehouse.createQueue("payments");
        picks.permissions().allow("shop/alice", Rights.SEND);
        orders.permissions().allow("alice", Rights.SEND);
        MessageBuilder message = Message.builder().acknowledge(AcknowledgeType.POSITIVE_ARRIVAL);

        MessageId id = hers.send(
                message.administrationQueue(orders).responseQueue(orders).build());
        assertThat(orders.receive(PATIENCE).orElseThrow().correlationId()).contains(id.toString());
        hers.send(message.administrationQueue("warehouse/private$/payments").build());
        assertThat(warehouse.deadLetters().plain().peek(PATIENCE).orElseThrow().acknowledgment())
                .contains(Acknowledgment.ACCESS_DENIED);
        hers.send(Message.builder().responseQueue("warehouse/private$/payments").build());
        assertThat(deadLetter().reason())
                .hasValueSatisfying(reason -> assertThat(reason).contains("response queue ./private$/payments"));
        assertThat(payments.info().count()).isZero();
    }

    @Test
    void theSendersDiskNeverHoldsAnEncryptedBodyInTheClear() throws Exception {
        picks.update(QueueOptions.defaults().withAuthenticate(true).withPrivacy(Privacy.BODY));
        List<String> bodies = List.of(SECRET, SECRET.repeat(200_000), SECRET.repeat(1 << 18));
        MessageBuilder message = Message.builder()
                .useAuthentication(true)
                .useEncryption(true)
                .useJournalQueue(true)
                .label("a label in the clear")
                .administrationQueue(orders)
                .acknowledge(AcknowledgeType.NEGATIVE_RECEIVE);
        for (String body : bodies) {
            owner.queue(PICKS).send(message.body(body).build());
            owner.inTransaction(tx -> owner.queue(PICKS).send(message.build(), tx));
        }
        owner.queue("warehouse/private$/later").send(message.build());
        owner.machines().rotateKeys(false);
        warehouse.machines().rotateKeys(false);

        for (String body : bodies) {
            Message arrived = picks.receive(PATIENCE).orElseThrow();
            assertThat(List.of(
                            arrived.bodyText().equals(body),
                            arrived.isSigned(),
                            arrived.isEncrypted(),
                            arrived.isCiphertext()))
                    .containsExactly(true, true, true, false);
            warehouse.inTransaction(tx -> picks.reject(picks.receive(tx), tx));
            assertThat(orders.receive(PATIENCE).orElseThrow().bodySize()).isZero();
        }
        assertThat(warehouse.deadLetters().transactional().info().count()).isEqualTo(bodies.size());
        assertFails(ErrorCode.ENCRYPTION_USAGE, deadLetter()::bodyText);
        MessageQueue later = warehouse.createQueue("later");
        owner.deadLetters().resend();
        assertThat(later.receive(PATIENCE).orElseThrow().bodyText().equals(bodies.get(2)))
                .isTrue();
        eventually(() -> owner.queue("./journal$").info().count() == 2 * bodies.size() + 1);
        closeAll();

        assertThat(Stream.of(SECRET, "a label in the clear").map(disk("shop")::contains))
                .containsExactly(false, true);
        assertThat(disk("warehouse").contains(SECRET)).isTrue();
    }

    @Test
    void whatCannotBeEncryptedIsNotSent() throws Exception {
        owner.outgoing().expect("later/private$/q");
        for (int repeats : new int[] {1, 200_000}) {
            Message message = Message.builder()
                    .body(SECRET.repeat(repeats))
                    .useEncryption(true)
                    .build();
            assertFails(
                    ErrorCode.ENCRYPTION_USAGE,
                    () -> owner.queue("later/private$/q").send(message));
            assertFails(
                    ErrorCode.ENCRYPTION_USAGE,
                    () -> owner.queueList("orders", PICKS).send(message));
        }
        closeAll();

        assertThat(disk("shop").contains(SECRET)).isFalse();
    }

    private Message deadLetter() {
        return owner.deadLetters().plain().peek(PATIENCE).orElseThrow();
    }
}
