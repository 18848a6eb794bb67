package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.ConnectOptions;
import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.amqp.message.Codec;
import io.lanner.core.Rights;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.embedded.Embedded;
import io.lanner.server.Setting;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.qpid.jms.message.JmsMessage;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the table of operations does not show of users at the command line, HTTP and AMQP. */
class GatewayUsersTest {
    @TempDir
    Path temporary;

    private LocalServer server;
    private MessageQueue queue;

    @BeforeEach
    void serve() throws IOException {
        server = new LocalServer(temporary.resolve("shop"), Map.of(Setting.NAME, "shop"));
        queue = server.owner.createQueue("q");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aPasswordFromAFileWorksEverywhereAndGuessesAtItAreSlowed() throws Exception {
        new Run(server.data, "user", "add", "Till-1", "--password-stdin")
                .input("\uFEFF\r\npass: wörd\r\n\r\n")
                .ok();
        new Run(server.data, "queue", "grant", "q", "till-1", "send").ok();

        server.run("till-1", "pass: wörd", "send", "q", "text").ok();
        server.gateways.jms("till-1", "pass: wörd").close();
        assertThat(send(Gateways.basic("till-1", "pass: wörd"))).isEqualTo(201);
        assertThat(queue.browse().map(Message::sender)).containsExactly("till-1", "till-1");
        List<Integer> answers = new ArrayList<>();
        while (answers.size() < 9 && !answers.contains(429)) {
            answers.add(send(Gateways.basic("till-1", "guess " + answers.size())));
        }
        assertThat(answers).startsWith(401, 401, 401, 401, 401).endsWith(429);
    }

    @Test
    void aDoubtfulPasswordOrARevokeThatChangesNothingFails() {
        new Run(server.data, "user", "add", "a", "--password-stdin")
                .input("one\ntwo\n")
                .fails(1, "2 lines");
        new Run(server.data, "user", "add", "a", "--password-stdin").input("").fails(1, "0 lines");
        new Run(server.data, "user", "add", "a", "--password-stdin")
                .input("pw \r\n")
                .fails(1, "with a space");
        new Run(server.data, "user", "add", "a", "--password-stdin")
                .input(new ByteArrayInputStream("pw".getBytes(StandardCharsets.UTF_16)))
                .fails(1, "UTF-8");
        new Run(server.data, "user", "add", "a").fails(2, "--password-stdin");
        server.newUser("a");
        new Run(server.data, "queue", "revoke", "q", "a", "send").fails(1, "no such entry", "queue deny");
    }

    @Test
    void aRevokedTokenEndsALongPollAndAConsumer() throws Exception {
        String token = server.newUser("alice");
        queue.permissions().allow("alice", Rights.RECEIVE);
        int connections = server.owner.status().connections();
        FutureTask<HttpResponse<String>> poll = new FutureTask<>(() -> server.gateways.callWith(
                "POST", "/api/receive?queue=q&timeout=1h", "", "Authorization", "Bearer " + token));
        new Thread(poll).start();
        try (Connection connection = server.gateways.jms("alice", token)) {
            CompletableFuture<JMSException> closed = new CompletableFuture<>();
            connection.setExceptionListener(closed::complete);
            Session session = connection.createSession();
            session.createConsumer(session.createQueue("q"));
            SpawnedServer.eventually(
                    () -> assertThat(server.owner.status().connections()).isGreaterThanOrEqualTo(connections + 2));

            server.owner.tokens().revoke("alice");
            queue.send("too late");

            assertThat(poll.get().statusCode()).isIn(401, 403);
            assertThat(closed.get()).hasMessageContaining("credential");
        }
        assertThat(send("Bearer " + token)).isEqualTo(401);
        assertThat(queue.peek().isRedelivered()).isFalse();
    }

    @Test
    void twoUsersRequestAndReplyThroughATemporaryQueueThatNobodyElseSees() throws Exception {
        String asker = server.newUser("asker");
        String service = server.newUser("service");
        queue.permissions().allow("asker", Rights.SEND);
        queue.permissions().allow("service", Rights.RECEIVE);
        try (Connection one = server.gateways.jms("asker", asker);
                Connection other = server.gateways.jms("service", service)) {
            Session asking = one.createSession();
            Destination replies = asking.createTemporaryQueue();
            MessageConsumer waiting = asking.createConsumer(replies);
            BytesMessage request = asking.createBytesMessage();
            request.setJMSReplyTo(replies);
            asking.createProducer(asking.createQueue("q")).send(request);

            Session serving = other.createSession();
            serving.createProducer(serving.createConsumer(serving.createQueue("q"))
                            .receive()
                            .getJMSReplyTo())
                    .send(serving.createTextMessage("answer"));

            assertThat(waiting.receive().getBody(String.class)).isEqualTo("answer");
            assertThat(server.run("", service, "queue", "list").ok())
                    .contains("/q")
                    .doesNotContain("temporary");
        }
    }

    @Test
    void eachInterfaceSignsAndEncryptsSmallAndLargeBodies() throws Exception {
        String secret = "card 4111-1111 ";
        String remote = "store/private$/safe";
        try (QueueManager store = Embedded.open(temporary.resolve("store"));
                Connection connection = server.gateways.jms()) {
            store.machines().join(server.owner.machines().invite(), "store");
            new Run(temporary.resolve("store"), "queue", "create", "safe", "--authenticate", "--privacy", "body").ok();
            Session session = connection.createSession();
            for (String body : List.of(secret, secret.repeat(200_000))) {
                new Run(server.data, "send", remote, "--sign", "--encrypt")
                        .input(body)
                        .ok();
                server.gateways.callWith(
                        "POST",
                        "/api/messages?queue=" + remote,
                        body,
                        "Authorization",
                        "Bearer " + server.gateways.token,
                        "Lanner-Sign",
                        "true",
                        "Lanner-Encrypt",
                        "true");
                server.gateways.call(
                        "POST",
                        "/api/messages/batch?queue=" + remote,
                        "{\"messages\":[{\"sign\":true,\"encrypt\":true,\"body\":\"" + body + "\"}]}");
                BytesMessage message = session.createBytesMessage();
                message.writeBytes(body.getBytes(UTF_8));
                message.setBooleanProperty("lanner_sign", true);
                message.setBooleanProperty("lanner_encrypt", true);
                session.createProducer(null).send(session.createQueue(remote), message);

                for (int i = 0; i < 4; i++) {
                    assertThat(store.queue("safe")
                                    .receive(SpawnedServer.PATIENCE)
                                    .orElseThrow()
                                    .bodyText()
                                    .equals(body))
                            .isTrue();
                }
            }
        }
        server.close();
        try (Stream<Path> files = Files.walk(server.data)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(secret))
                        .as("%s", file)
                        .isFalse();
            }
        }
    }

    private int send(String authorization) throws Exception {
        return server.gateways
                .callWith("POST", "/api/messages?queue=q", "text", "Authorization", authorization)
                .statusCode();
    }

    @Test
    void anAmqpReceiverIsToldTheRealSenderAndNoUncheckedReplyQueue() throws Exception {
        server.owner.createQueue("payments");
        String token = server.newUser("alice");
        queue.permissions().allow("alice", Rights.SEND);
        Bytes framing = new Codec()
                .encode(
                        new MessageAnnotations(Map.of(Symbol.valueOf("x-opt-lanner-sender"), "boss")),
                        new org.apache.qpid.protonj2.types.messaging.Properties().setReplyTo("payments"),
                        new AmqpValue<>("hi"));
        Bytes original = new Encoder(64)
                .putByte(1)
                .putByte(3)
                .putBytes(Bytes.EMPTY)
                .putInt(1)
                .putBytes(framing)
                .putInt(0)
                .bytes();
        try (QueueManager alice = QueueManager.connect(
                server.url("lanner"), ConnectOptions.defaults().withToken(token))) {
            alice.queue("q").send(GatewayAccess.build(io.lanner.Message.builder(), original));
        }
        try (jakarta.jms.Connection connection = server.gateways.jms()) {
            jakarta.jms.Session session = connection.createSession();
            JmsMessage message = (JmsMessage)
                    session.createConsumer(session.createQueue("q")).receive(30_000);
            assertThat(message.getBody(String.class)).isEqualTo("hi");
            assertThat(message.getJMSReplyTo()).isNull();
            assertThat(message.getFacade().getTracingAnnotation("x-opt-lanner-sender"))
                    .isEqualTo("alice");
        }
    }

    @Test
    void aPasswordCanComeThroughAPipe() throws Exception {
        Process adding = Run.process(server.data, "user", "add", "alice", "--password-stdin")
                .redirectErrorStream(true)
                .start();
        try (var input = adding.outputWriter()) {
            input.write("through a pipe\n");
        }
        assertThat(adding.inputReader().readLine()).contains("added");
        assertThat(adding.waitFor()).isZero();
    }
}
