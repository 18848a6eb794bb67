package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.ConnectOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.QueueInfo;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Verifier;
import io.lanner.engine.access.AuditEvent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SignInTest extends WithUsers {
    private static final String PASSWORD = "crème brûlée 7";

    @Test
    void aPasswordWorksAfterARestartAndIsInNoFileAndOnNoWire() throws Exception {
        owner.users().add("Alice", PASSWORD);
        closeAll();
        startShop();
        Proxy proxy = keep(new Proxy(host.address().orElseThrow()));
        String decomposed = Normalizer.normalize(PASSWORD, Normalizer.Form.NFD);

        assertThat(keep(QueueManager.connect(
                                proxy.url(), ConnectOptions.defaults().withCredential("ALICE", decomposed)))
                        .user())
                .isEqualTo("alice");
        String wrong = assertFails(ErrorCode.ACCESS_DENIED, () -> connect("alice", "brûlée"))
                .getMessage();
        assertThat(assertFails(ErrorCode.ACCESS_DENIED, () -> connect("hunter2", PASSWORD)))
                .hasMessage(wrong);
        assertThat(proxy.traffic()).contains("ALICE").doesNotContain("e 7");
        closeAll();
        assertThat(disk("shop").contains("SCRAM-SHA-256")).isTrue();
        assertThat(Stream.of(new String(PASSWORD.getBytes(UTF_8), StandardCharsets.ISO_8859_1), "hunter2")
                        .filter(disk("shop")::contains))
                .isEmpty();
    }

    @Test
    void guessesAreSlowedDownAndTokensAreNot() throws Exception {
        owner.users().add("alice", PASSWORD);
        List<ErrorCode> answers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            try (RawClient raw = new RawClient(host)) {
                raw.send(new Request.Hello("alice", Bytes.EMPTY));
                raw.read();
                raw.send(new Request.Login(Bytes.of(new byte[32]), UUID.randomUUID(), 1, false));
                answers.add(((Reply.Failed) raw.read()).code());
            }
        }

        assertThat(answers)
                .startsWith(ErrorCode.ACCESS_DENIED)
                .endsWith(ErrorCode.ACCESS_DENIED, ErrorCode.TOO_MANY_ATTEMPTS);
        assertThat(connect(owner.tokens().create("t", "alice", Duration.ofHours(1)))
                        .user())
                .isEqualTo("alice");
    }

    @Test
    void anImpostorThatAsksForAWeakProofGetsNone() throws Exception {
        ServerSocket squatter = keep(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        Caller<byte[]> heard = Caller.start(() -> {
            try (Socket client = squatter.accept()) {
                Encoder out = new Encoder(64);
                new Reply.Frame(1, new Reply.Challenge(Bytes.EMPTY, 0, Bytes.of(new byte[Verifier.SALT_BYTES]), 1))
                        .encode(out);
                client.getOutputStream().write(out.bytes().toArray());
                return client.getInputStream().readAllBytes();
            }
        });

        assertFails(
                ErrorCode.ACCESS_DENIED,
                () -> QueueManager.connect(
                        URI.create("lanner://127.0.0.1:" + squatter.getLocalPort()),
                        ConnectOptions.defaults().withCredential("alice", PASSWORD)));
        Decoder frames = new Decoder(Bytes.of(heard.result()));
        assertThat(Request.Frame.decode(frames.getBytes()).request()).isInstanceOf(Request.Hello.class);
        assertThat(frames.hasMore()).isFalse();
    }

    @Test
    void aUserChangesItsOwnPasswordAndItsOldConnectionsEnd() {
        owner.users().add("alice", PASSWORD);
        QueueManager alice = connect("alice", PASSWORD);
        QueueManager program = connect(alice.tokens().create("mine", "alice", Duration.ofHours(1)));
        assertFails(ErrorCode.ACCESS_DENIED, () -> program.tokens().create("longer", "alice", Duration.ofDays(9)));
        assertFails(ErrorCode.ACCESS_DENIED, () -> program.users().removePassword("alice"));

        alice.users().setPassword("alice", "another");

        assertFails(ErrorCode.ACCESS_DENIED, alice::status);
        assertThat(connect("alice", "another").tokens().list())
                .extracting(TokenInfo::name)
                .containsExactly("mine");
        assertThat(program.status().name()).isEqualTo("shop");
    }

    @Test
    void whateverEndsACredentialEndsItsWaitsAndReturnsItsMessages() {
        List<Consumer<String>> ends = List.of(
                owner.users()::remove,
                owner.tokens()::revoke,
                name -> owner.users().setDisabled(name, true));
        for (Consumer<String> end : ends) {
            String name = "user" + ends.indexOf(end);
            QueueManager user = user(name);
            orders.permissions().allow(name, Rights.RECEIVE);
            orders.send("held");
            user.queue("orders").receive(user.begin());
            CompletableFuture<Message> waiting = user.queue("orders").peekAsync();
            user.status();

            end.accept(name);

            assertThat(orders.receive(Duration.ZERO).orElseThrow().bodyText()).isEqualTo("held");
            assertThatThrownBy(waiting::join).hasMessageContaining("credential");
            assertFails(ErrorCode.ACCESS_DENIED, user::status);
        }
    }

    @Test
    void aTokenExpiresUnderAnOpenConnection() {
        String token = owner.tokens().create("brief", "owner", Duration.ofMillis(700));
        CompletableFuture<Message> waiting = connect(token).queue("orders").peekAsync();

        eventually(waiting::isCompletedExceptionally);
        assertFails(ErrorCode.ACCESS_DENIED, () -> connect(token));
    }

    @Test
    void aScopeNarrowsAnAdministratorAndWidensNobody() {
        owner.createQueue("other");
        QueueManager narrowed =
                connect(owner.tokens().create("a", "owner", Duration.ofHours(1), Map.of("ORDERS", Rights.SEND)));
        user("bob");
        QueueManager bob = connect(owner.tokens().create("b", "bob", Duration.ofHours(1), Map.of("*", Rights.MANAGE)));

        narrowed.queue("orders").send("fine");
        assertThat(narrowed.queues()).extracting(QueueInfo::path).containsExactly(orders.path());
        assertThat(assertFails(
                        ErrorCode.ACCESS_DENIED, () -> narrowed.queue("other").send("no")))
                .hasMessageContaining("scope");
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrowed.queue("orders").peek());
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrowed.users().add("eve", Optional.empty(), true));
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrowed.tokens().create("wide", "owner", Duration.ofHours(1)));
        assertFails(ErrorCode.ACCESS_DENIED, () -> narrowed.triggers().list());
        assertFails(ErrorCode.ACCESS_DENIED, () -> bob.queue("orders").send("no"));
    }

    @Test
    void oneUsersWaitingReadsAreLimitedOverAllItsConnections() {
        user("bob");
        orders.permissions().allow("bob", Rights.PEEK);
        String token = owner.tokens().create("t", "bob", Duration.ofHours(1));
        List<QueueManager> full = Stream.generate(() -> connect(token)).limit(4).toList();
        for (QueueManager each : full) {
            List<?> unused =
                    Stream.generate(each.queue("orders")::peekAsync).limit(4096).toList();
            each.status();
        }
        MessageQueue another = connect(token).queue("orders");

        assertThat(assertFails(ErrorCode.INSUFFICIENT_RESOURCES, () -> another.peek(Duration.ZERO)))
                .hasMessageContaining("16384 waiting reads");
        assertThat(orders.peek(Duration.ZERO)).isEmpty();
        full.get(0).close();
        eventually(() -> owner.status().connections() == 6);
        assertThat(another.peek(Duration.ZERO)).isEmpty();
    }

    @Test
    void theAuditLogHasSignInsRefusalsAndAdministrationAndNoSecret() throws Exception {
        QueueManager bob = user("bob");
        String token = owner.tokens().create("spare", "bob", Duration.ofHours(1));
        String invitation = owner.machines().invite();
        assertFails(ErrorCode.ACCESS_DENIED, () -> bob.queue("orders").send("a private body"));
        assertFails(ErrorCode.ACCESS_DENIED, () -> connect(token + "0"));
        assertFails(ErrorCode.ACCESS_DENIED, () -> bob.machines().join(invitation));
        assertFails(ErrorCode.ACCESS_DENIED, () -> bob.users().remove("x\"}\n{\"forged"));
        orders.permissions().allow("bob", Rights.SEND);
        closeAll();

        assertThat(audit("access"))
                .containsExactly(
                        "sign-in bob (token bob) native 127.0.0.1 ",
                        "refusal bob (token bob)  lacks the right send on ./private$/orders at shop",
                        "sign-in-failed (unknown) native 127.0.0.1 the user or credential is wrong, expired or disabled",
                        "refusal bob (token bob)  may not join",
                        "refusal bob (token bob)  may not remove the user x\"}?{\"forged");
        assertThat(audit("administration"))
                .containsExactly(
                        "administration owner embedded create the queue ./private$/orders",
                        "administration owner embedded add the user bob",
                        "administration owner embedded create the token bob for bob",
                        "administration owner embedded create the token spare for bob",
                        "administration owner embedded invite",
                        "administration owner embedded allow send for bob on ./private$/orders");
        assertThat(Stream.of(token, invitation, "a private body").filter(disk("shop")::contains))
                .isEmpty();
    }

    @Test
    void theAuditLogKeepsTenFilesAndCountsWhatAFloodLeavesOut() throws IOException {
        Path directory = Files.createDirectory(temporary.resolve("flood"));
        for (int second = 0; second < 12; second++) {
            AuditLog log = new AuditLog(directory, 1);
            log.accept(new AuditEvent(0, AuditEvent.Kind.ADMINISTRATION, "owner", "", "deed " + second));
            log.close();
        }
        AuditLog log = new AuditLog(directory);
        IntStream.range(0, 1500).forEach(i -> log.accept(new AuditEvent(0, AuditEvent.Kind.REFUSAL, "eve", "", "")));
        log.accept(new AuditEvent(1000, AuditEvent.Kind.SIGN_IN, "bob", "", ""));
        log.close();

        assertThat(directory.resolve("audit").toFile().list()).hasSize(11);
        assertThat(directory.resolve("audit/administration.9.log")).content().contains("deed 2");
        List<JsonNode> lines = Files.readAllLines(directory.resolve("audit/access.log")).stream()
                .map(JsonMapper.shared()::readTree)
                .toList();
        assertThat(lines).hasSize(1001);
        assertThat(lines.stream()
                        .mapToLong(line -> line.path("omittedBefore").asLong(0))
                        .sum())
                .isEqualTo(500);
    }

    private List<String> audit(String file) throws IOException {
        return Files.readAllLines(temporary.resolve("shop/audit/" + file + ".log")).stream()
                .map(JsonMapper.shared()::readTree)
                .map(line -> Stream.of("event", "user", "from", "what")
                        .map(name -> line.get(name).asString())
                        .collect(Collectors.joining(" "))
                        .replaceAll(";.*", ""))
                .toList();
    }
}
