package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.Permissions;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.AccessList;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.Privacy;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PermissionsTest extends WithUsers {
    private QueueManager alice;
    private MessageQueue hers;
    private Permissions list;

    @BeforeEach
    void addAlice() {
        alice = user("alice");
        hers = alice.queue("orders");
        list = orders.permissions();
    }

    @Test
    void aDenialBeatsAnyGrantAndSetRevokeAndResetDoAsInMsmq() {
        AccessList fresh = list.list();
        owner.groups().create("tills");
        owner.groups().add("tills", "alice");
        list.allow("tills", Rights.SEND.and(Rights.PEEK));
        hers.send("through the group");

        list.deny("alice", Rights.SEND);
        list.allow("alice", Rights.SEND);
        assertFails(ErrorCode.ACCESS_DENIED, () -> hers.send("denied"));
        assertThat(hers.peek().sender()).isEqualTo("alice");

        list.set("alice", Rights.RECEIVE);
        hers.send("again");
        assertThat(list.list().entryOf("alice")).isEqualTo(new AccessList.Entry("alice", Rights.RECEIVE, Rights.NONE));

        list.revoke("alice");
        assertFails(ErrorCode.ACCESS_DENIED, hers::receive);
        list.reset();
        assertFails(ErrorCode.ACCESS_DENIED, hers::peek);
        assertThat(list.list()).isEqualTo(fresh);
    }

    @Test
    void anUnknownOrAmbiguousNameIsRefused() {
        owner.groups().create("alice");

        assertThat(assertFails(ErrorCode.NOT_FOUND, () -> list.deny("alcie", Rights.SEND)))
                .hasMessageContaining("alcie");
        assertThat(assertFails(ErrorCode.INVALID_PARAMETER, () -> list.allow("alice", Rights.SEND)))
                .hasMessageContaining("user:alice or group:alice");
        assertFails(
                ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                () -> orders.journal().permissions().allow("user:alice", Rights.PEEK));
        list.allow("User:Alice", Rights.SEND);
        hers.send("fine");
    }

    @Test
    void aQueueBelongsToItsCreatorAndANamesakeInheritsNothing() throws Exception {
        owner.groups().add("creators", "alice");
        alice.createQueue("mine").send("hers");
        assertFails(ErrorCode.ACCESS_DENIED, () -> user("bob").queue("mine").peek());
        alice.queue("mine").permissions().deny("alice", Rights.MANAGE);
        alice.queue("mine").permissions().reset();
        AccessList before = alice.queue("mine").permissions().list();
        closeAll();
        Repair.salvage(temporary.resolve("shop"), temporary.resolve("copy"), size -> {});
        assertThat(keep(Embedded.open(temporary.resolve("copy")))
                        .queue("mine")
                        .permissions()
                        .list())
                .isEqualTo(before);
        startShop();
        assertThat(owner.queue("mine").permissions().list()).isEqualTo(before);

        owner.users().remove("alice");
        QueueManager namesake = user("alice");

        assertFails(ErrorCode.ACCESS_DENIED, () -> namesake.queue("mine").peek());
        assertFails(
                ErrorCode.ACCESS_DENIED,
                () -> namesake.queue("mine").permissions().reset());
        assertFails(ErrorCode.ACCESS_DENIED, () -> namesake.createQueue("more"));
    }

    @Test
    void aLostRightEndsWaitsLocksClaimsAndLargeTransactions() {
        list.allow("alice", Rights.RECEIVE.and(Rights.SEND));
        orders.send("held");
        Transaction receiving = alice.begin();
        MessageQueue exclusive = hers.exclusive().queue();
        exclusive.receive(receiving);
        CompletableFuture<Message> waiting = exclusive.receiveAsync();
        Transaction sending = alice.begin();
        hers.send(new byte[600 << 10], sending);
        owner.createQueue("other").permissions().allow("alice", Rights.SEND);
        alice.queue("other").send("sends the first ahead", sending);
        alice.status();

        list.revoke("alice");

        assertThat(orders.receive(Duration.ZERO).orElseThrow().bodyText()).isEqualTo("held");
        assertThatThrownBy(waiting::join).hasMessageContaining("lacks the right receive");
        assertFails(ErrorCode.ACCESS_DENIED, receiving::commit);
        assertFails(ErrorCode.ACCESS_DENIED, sending::commit);
        assertThat(owner.status().messages()).isZero();
    }

    @Test
    void aSenderCannotChooseItsNameNorPassForAnAcknowledgment() throws IOException {
        list.allow("alice", Rights.SEND);
        Terms receipt = Terms.reporting(Acknowledgment.RECEIVE, Protection.NONE);
        try (RawClient raw = new RawClient(host)) {
            raw.logIn(owner.tokens().create("raw", "alice", Duration.ofHours(1)));
            for (Sender sender : List.of(Sender.OWNER, Sender.of("bob", false), Sender.of("alice", true))) {
                Terms terms = sender.user().equals("alice") ? receipt : Terms.PLAIN;
                Bytes message = new Envelope(
                                new MessageId(new UUID(1, 1), 1),
                                0,
                                3,
                                false,
                                0,
                                terms,
                                sender,
                                Bytes.EMPTY,
                                0,
                                Bytes.EMPTY,
                                Bytes.EMPTY)
                        .encode();
                raw.send(new Request.Commit(List.of(
                        new Operation.Dispose(1, 1, Disposal.FORWARD), new Operation.Send("orders", 0, message))));
                assertThat(raw.read())
                        .isInstanceOfSatisfying(
                                Reply.Failed.class,
                                failed -> assertThat(failed.code()).isEqualTo(ErrorCode.ACCESS_DENIED));
            }
        }
        assertThat(orders.info().count()).isZero();
    }

    @Test
    void aResponseOrAdministrationQueueTakesTheSendersRight() {
        MessageQueue payments = owner.createQueue("payments");
        list.allow("alice", Rights.SEND);
        Message acknowledged = Message.builder()
                .administrationQueue(payments)
                .acknowledge(AcknowledgeType.POSITIVE_RECEIVE)
                .build();
        assertFails(ErrorCode.ACCESS_DENIED, () -> hers.send(acknowledged));
        for (String response : List.of(
                "payments",
                "not-yet-there",
                "DIRECT=OS:.\\private$\\orders,DIRECT=OS:.\\private$\\payments",
                "elsewhere/private$/payments")) {
            assertFails(
                    ErrorCode.ACCESS_DENIED,
                    () -> hers.send(Message.builder().responseQueue(response).build()));
        }

        payments.permissions().allow("alice", Rights.SEND);
        hers.send(acknowledged.toBuilder().responseQueue(payments).build());
        payments.permissions().revoke("alice");
        orders.receive();

        assertThat(owner.deadLetters().plain().peek(PATIENCE).orElseThrow().acknowledgment())
                .contains(Acknowledgment.ACCESS_DENIED);
        assertThat(owner.deadLetters().resend().refused()).containsOnlyKeys(payments.path());
        assertThat(payments.info().count()).isZero();
        owner.groups().add("forwarders", "alice");
        hers.send(Message.builder().responseQueue("elsewhere/private$/replies").build());
    }

    @Test
    void idempotencyKeysAndWatchersPlacesAreEachUsersOwn() throws Exception {
        list.allow("alice", Rights.SEND.and(Rights.PEEK));
        MessageId first = hers.sendOnce("order-1", "hers");
        assertThat(orders.sendOnce("order-1", "the owner's")).isNotEqualTo(first);
        assertThat(hers.sendOnce("order-1", "again")).isEqualTo(first);

        for (MessageQueue queue : List.of(hers, orders)) {
            CountDownLatch seen = new CountDownLatch(2);
            keep(queue.watch("audit", ListenerOptions.defaults(), (message, transaction) -> seen.countDown()));
            assertThat(seen.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        }
    }

    @Test
    void aQueueThatNeedsProtectionRefusesALocalSenderAtOnce() {
        orders.update(QueueOptions.defaults().withAuthenticate(true).withPrivacy(Privacy.BODY));

        assertFails(
                ErrorCode.MESSAGE_NOT_AUTHENTICATED,
                () -> orders.send(Message.builder().useEncryption(true).build()));
        assertFails(
                ErrorCode.ENCRYPTION_USAGE,
                () -> orders.send(Message.builder().useAuthentication(true).build()));
        orders.send(Message.builder()
                .body("both")
                .useAuthentication(true)
                .useEncryption(true)
                .build());
        assertThat(orders.receive().bodyText()).isEqualTo("both");
        orders.update(QueueOptions.defaults().withAuthenticate(false).withPrivacy(Privacy.NONE));
        assertFails(
                ErrorCode.ENCRYPTION_USAGE,
                () -> orders.send(Message.builder().useEncryption(true).build()));
    }

    @Test
    void halfOfACharacterIsRefusedWhereverAMessageHoldsText() {
        String half = "box \uD83D";
        List<UnaryOperator<MessageBuilder>> places = List.of(
                b -> b.body(half),
                b -> b.label(half),
                b -> b.correlationId(half),
                b -> b.header("k", half),
                b -> b.header(half, "v"));
        for (UnaryOperator<MessageBuilder> place : places) {
            assertThat(assertFails(
                            ErrorCode.INVALID_PARAMETER,
                            () -> orders.send(place.apply(Message.builder()).build())))
                    .hasMessageContaining("surrogate");
        }
        orders.send("box 📦", "📦");
        assertThat(orders.receive().bodyText()).isEqualTo("box 📦");
        assertThat(Disposal.reject("x" + "📦".repeat(Limits.REASON_CHARS)).reason())
                .endsWith("📦");
    }
}
