package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.PATIENCE;
import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.MsmqEnd.Protocol;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.server.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two servers that know each other only as MSMQ machines. */
class MsmqTest {
    @TempDir
    Path temporary;

    private MsmqEnd hubEnd;
    private MsmqEnd tillEnd;
    private LocalServer hubServer;
    private LocalServer tillServer;
    private QueueManager hub;
    private QueueManager till;

    @BeforeEach
    void start() throws IOException {
        hubEnd = new MsmqEnd("hub", temporary);
        tillEnd = new MsmqEnd("till", temporary);
        hubServer = new LocalServer(hubEnd.data, hubEnd.settingsBeside(tillEnd));
        tillServer = new LocalServer(tillEnd.data, tillEnd.settingsBeside(hubEnd));
        hub = hubServer.owner;
        till = tillServer.owner;
        Stream.of(hubEnd, tillEnd).forEach(MsmqEnd::connect);
        Stream.of(hub, till).forEach(MsmqEnd::addUser);
    }

    @AfterEach
    void stop() throws IOException {
        hubServer.close();
        tillServer.close();
        hubEnd.close();
        tillEnd.close();
    }

    private static Message next(MessageQueue queue) {
        return queue.receive(PATIENCE).orElseThrow();
    }

    @ParameterizedTest
    @EnumSource
    void aRequestKeepsItsPropertiesAndIsAcknowledgedAndAnsweredUnderItsOwnId(Protocol protocol) {
        MessageQueue requests = MsmqEnd.openQueue(till, "requests", QueueOptions.defaults());
        MessageQueue replies = MsmqEnd.openQueue(hub, "replies", QueueOptions.defaults());
        MessageQueue acknowledgments = MsmqEnd.openQueue(hub, "acknowledgments", QueueOptions.defaults());
        byte[] body = new byte[3_000_000];
        new Random(1).nextBytes(body);

        MessageId id = hub.queue(tillEnd.address(protocol, "requests"))
                .send(Message.builder()
                        .body(body)
                        .label(" <é> \uD83D\uDE00")
                        .priority(6)
                        .appSpecific(-4)
                        .bodyType(768)
                        .extension(new byte[] {0, -1})
                        .responseQueue("replies")
                        .administrationQueue(acknowledgments)
                        .acknowledge(AcknowledgeType.ALL)
                        .useJournalQueue(true)
                        .timeToBeReceived(Duration.ofHours(1))
                        .build());

        Message request = next(requests);
        assertThat(request)
                .extracting(
                        Message::bodyBytes,
                        Message::label,
                        Message::priority,
                        Message::appSpecific,
                        Message::bodyType,
                        Message::extension,
                        Message::sourceMachine,
                        Message::sender)
                .containsExactly(body, " <é> \uD83D\uDE00", 6, -4, 768, new byte[] {0, -1}, "hub", "msmq");
        assertThat(request.timeToBeReceived().orElseThrow()).isBetween(Duration.ofMinutes(55), Duration.ofMinutes(61));
        till.queue(request.responseQueue().orElseThrow())
                .send(Message.builder()
                        .body("done")
                        .express(true)
                        .correlationId(request.id().toString())
                        .build());

        assertThat(next(replies).correlationId()).contains(id.toString());
        for (Acknowledgment expected : List.of(Acknowledgment.REACH_QUEUE, Acknowledgment.RECEIVE)) {
            Message acknowledgment = next(acknowledgments);
            assertThat(acknowledgment.acknowledgment()).contains(expected);
            assertThat(acknowledgment.correlationId()).contains(id.toString());
        }
        assertThat(next(hub.queue("./journal$")).id()).isEqualTo(id);
    }

    @ParameterizedTest
    @EnumSource
    void theFinalAcknowledgmentDecidesBetweenTheJournalAndADeadLetter(Protocol protocol) {
        MessageQueue orders = MsmqEnd.openQueue(till, "orders", QueueOptions.transactional());
        MessageQueue there = hub.queue(tillEnd.address(protocol, "orders"));
        hub.inTransaction(tx -> {
            Stream.of("received", "rejected", "purged")
                    .forEach(body ->
                            there.send(there.builder(body).useJournalQueue(true).build(), tx));
            hub.queue(tillEnd.address(protocol, "missing")).send("lost", tx);
        });
        eventually(() -> assertThat(
                        orders.browse().map(each -> each.isFirstInTransaction() + " " + each.isLastInTransaction()))
                .containsExactly("true false", "false false", "false true"));
        assertThat(next(hub.deadLetters().transactional()).acknowledgment())
                .contains(Acknowledgment.BAD_DESTINATION_QUEUE);
        assertThat(hub.queue("./journal$")).isEmpty();

        orders.receive();
        till.inTransaction(tx -> orders.reject(orders.receive(tx), "no such article", tx));
        orders.purge();

        assertThat(next(hub.queue("./journal$")).bodyText()).isEqualTo("received");
        assertThat(next(hub.deadLetters().transactional()).acknowledgment()).contains(Acknowledgment.RECEIVE_REJECTED);
        eventually(() ->
                assertThat(hub.status().bytes()).as("no copy waits any more").isZero());
        assertThat(till.deadLetters().transactional().browse().map(Message::bodyText))
                .containsExactly("lost", "rejected");
    }

    @ParameterizedTest
    @EnumSource
    void transactionsOfEveryPriorityShareOneSequenceWithoutStalling(Protocol protocol) {
        MessageQueue orders = MsmqEnd.openQueue(till, "orders", QueueOptions.transactional());
        MessageQueue there = hub.queue(tillEnd.address(protocol, "orders"));

        IntStream.range(0, 120).forEach(n -> {
            Message message = there.builder(Integer.toString(n)).priority(n % 3).build();
            if (n % 5 == 0) {
                there.send(message);
            } else {
                hub.inTransaction(tx -> there.send(message, tx));
            }
        });

        eventually(() -> assertThat(orders.info().count()).isEqualTo(120));
        List<Integer> arrived = orders.browse()
                .map(message -> Integer.valueOf(message.bodyText()))
                .toList();
        IntStream.range(0, 3)
                .forEach(priority -> assertThat(arrived.stream().filter(n -> n % 3 == priority))
                        .hasSize(40)
                        .isSorted());
    }

    @ParameterizedTest
    @EnumSource
    void aMemberAndAnMsmqMachineReachEachOtherThroughTheGateway(Protocol protocol) {
        MessageQueue prices = MsmqEnd.openQueue(till, "prices", QueueOptions.transactional());
        try (QueueManager depot = Embedded.open(
                temporary.resolve("depot"), EmbeddedOptions.defaults().withName("depot"))) {
            depot.machines().join(hub.machines().invite());
            String there = tillEnd.address(protocol, "prices");
            assertThatThrownBy(() -> depot.queue(there).send("too soon")).hasMessageContaining("till");
            new Run(hubEnd.data, "machine", "gateway", "till", "hub").ok();
            eventually(() -> assertThat(new Run(temporary.resolve("depot"), "machine", "list").ok())
                    .contains("gateway for till"));

            depot.inTransaction(tx -> Stream.of("a", "b")
                    .forEach(body -> depot.queue(there)
                            .send(
                                    depot.queue(there)
                                            .builder(body)
                                            .responseQueue("replies")
                                            .build(),
                                    tx)));

            assertThat(next(prices).bodyText()).isEqualTo("a");
            assertThat(next(prices).responseQueue().orElseThrow())
                    .contains("depot")
                    .endsWith("/replies");
        }
    }

    @Test
    void whatIsAddressedToAMemberGoesOnToIt() throws IOException {
        tillServer.close();
        Map<Setting, String> settings = new HashMap<>(tillEnd.settingsBeside(hubEnd));
        settings.compute(Setting.MSMQ_PEERS, (key, peers) -> peers + "," + peers.replace("hub=", "depot="));
        tillServer = new LocalServer(tillEnd.data, settings);
        tillEnd.connect();
        QueueManager sender = tillServer.owner;
        try (QueueManager depot = Embedded.open(
                temporary.resolve("depot"), EmbeddedOptions.defaults().withName("depot"))) {
            depot.machines().join(hub.machines().invite());
            MessageQueue orders = depot.createQueue("orders", QueueOptions.transactional());
            orders.permissions().allow("hub/msmq", Rights.SEND);

            sender.inTransaction(tx -> Stream.of("a", "b")
                    .forEach(body -> sender.queue("depot/private$/orders").send(body, tx)));

            assertThat(next(orders))
                    .extracting(Message::bodyText, Message::sender)
                    .containsExactly("a", "hub/msmq");
            assertThat(next(orders).bodyText()).isEqualTo("b");
            eventually(() -> assertThat(sender.status().bytes()).isZero());
        }
    }

    @Test
    void httpsGoesOnlyToTheMachineThatItsCertificateNames() throws IOException {
        tillServer.close();
        hubServer.close();
        Map<Setting, String> secure = new HashMap<>(tillEnd.settingsBeside(hubEnd));
        secure.put(Setting.BIND, "0.0.0.0");
        tillServer = new LocalServer(tillEnd.data, secure);
        Map<Setting, String> trusting = new HashMap<>(hubEnd.settingsBeside(tillEnd));
        trusting.put(Setting.MSMQ_TRUST, tillEnd.data.resolve("tls.crt").toString());
        trusting.merge(Setting.MSMQ_PEERS, ",impostor=127.0.0.1", String::concat);
        hubServer = new LocalServer(hubEnd.data, trusting);
        Stream.of(hubEnd, tillEnd).forEach(MsmqEnd::connect);
        QueueManager sender = hubServer.owner;
        MessageQueue prices = MsmqEnd.openQueue(tillServer.owner, "prices", QueueOptions.transactional());
        String url = tillEnd.address(Protocol.SRMP, "prices").replace("http:", "https:");

        sender.queue(url.replace("till", "impostor")).send("astray");
        sender.inTransaction(tx -> sender.queue(url).send("a", tx));

        assertThat(next(prices).bodyText()).isEqualTo("a");
        eventually(() -> assertThat(new Run(hubEnd.data, "outgoing", "list").ok())
                .containsOnlyOnce("waiting")
                .contains("No subject alternative"));
        assertThat(sender.status().outgoing()).isPositive();
    }

    @Test
    void whatMsmqWouldLoseAPartOfIsRefusedAtOnce() {
        MessageQueue there = hub.queue("till/private$/prices");
        Map.of(
                        "headers", there.builder("a").header("k", "v"),
                        "correlation id", there.builder("a").correlationId("order 7"),
                        "delay", there.builder("a").delay(Duration.ofHours(1)),
                        "signatures", there.builder("a").useAuthentication(true),
                        "up to", there.builder(new byte[4 << 20]))
                .forEach((cause, message) ->
                        assertThatThrownBy(() -> there.send(message.build())).hasMessageContainingAll("MSMQ", cause));
        assertThatThrownBy(() ->
                        hub.queue("DIRECT=http://unlisted/msmq/private$/q").send("a"))
                .hasMessageContaining("msmq-peers");
        assertThatThrownBy(there::peek).hasMessageContaining("can only be sent to");
    }

    @ParameterizedTest
    @EnumSource
    void anOperatorSeesWhyItWaitsAndCanSteerIt(Protocol protocol) throws IOException {
        MessageQueue prices = MsmqEnd.openQueue(till, "prices", QueueOptions.defaults());
        String there = tillEnd.address(protocol, "prices");
        tillEnd.cut();
        new Run(hubEnd.data, "send", there, "a").ok();
        eventually(() -> assertThat(new Run(hubEnd.data, "outgoing", "list").ok())
                .contains(there)
                .containsAnyOf("closed", "reset", "Broken"));

        new Run(hubEnd.data, "outgoing", "pause", "till").ok();
        assertThat(new Run(hubEnd.data, "outgoing", "list").ok()).contains("paused");
        tillEnd.connect();
        new Run(hubEnd.data, "outgoing", "resume", there).ok();

        assertThat(next(prices).bodyText()).isEqualTo("a");
    }
}
