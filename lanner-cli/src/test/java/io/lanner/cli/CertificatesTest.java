package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.ConnectOptions;
import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.wire.Digests;
import io.lanner.server.Setting;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operator's certificate, and clients' own, on all three listeners. */
class CertificatesTest {
    @TempDir
    Path temporary;

    private Credential authority;
    private Credential client;
    private LocalServer server;

    @BeforeEach
    void serve() throws Exception {
        authority = Credential.root();
        client = Credential.root().issue("EC");
        install(authority.issue("EC"));
        server = new LocalServer(
                temporary.resolve("data"),
                Map.of(
                        Setting.BIND,
                        "0.0.0.0",
                        Setting.TLS_CERTIFICATE,
                        temporary.resolve("own.crt").toString(),
                        Setting.TLS_KEY,
                        temporary.resolve("own.key").toString()));
        server.owner.users().add("till", Optional.empty(), false);
        server.owner.createQueue("q").permissions().allow("till", Rights.SEND);
        new Run(
                        server.data,
                        "user",
                        "certificate",
                        "till",
                        "--add",
                        Files.writeString(temporary.resolve("till.crt"), client.certificatePem())
                                .toString())
                .ok();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private void install(Credential own) throws IOException {
        Files.writeString(temporary.resolve("own.crt"), own.certificatePem());
        Files.writeString(temporary.resolve("own.key"), own.keyPem());
    }

    @Test
    void aRegisteredCertificateSignsItsUserInAndNoOtherDoes() throws Exception {
        assertThat(sendThroughAll(client.context(authority))).containsExactly(true, true, true);
        assertThat(server.owner.queue("q").browse().map(Message::sender)).containsExactly("till", "till", "till");
        assertThat(sendThroughAll(authority.issue("EC").context(authority))).containsOnly(false);

        server.owner.users().removeCertificate("till", Digests.fingerprint(client.x509()));
        assertThat(sendThroughAll(client.context(authority))).containsOnly(false);
    }

    @Test
    void theCommandLineTakesItsFilesFromVariables() throws Exception {
        Path keyStore = temporary.resolve("till.p12");
        try (OutputStream out = Files.newOutputStream(keyStore)) {
            client.store().store(out, "secret".toCharArray());
        }
        Run run = server.run("", "", "send", "q", "text")
                .variable("LANNER_KEYSTORE", keyStore.toString())
                .variable("LANNER_KEYSTORE_PASSWORD", "wrong");

        run.fails(1, "till.p12", "another password");
        run.variable("LANNER_KEYSTORE_PASSWORD", "secret").fails(1, "is not trusted", "LANNER_TRUST");
        run.variable(
                        "LANNER_TRUST",
                        Files.writeString(temporary.resolve("root.crt"), authority.certificatePem())
                                .toString())
                .ok();
        run.variable("LANNER_URL", "lanners://localhost:" + server.port()).fails(1, "is not trusted");
    }

    @Test
    void aPageOfAnotherSiteCannotUseABrowsersCertificate() throws Exception {
        Gateways browser = new Gateways(server.data, "127.0.0.1", client.context(authority));

        assertThat(browser.callWith("POST", "/api/messages?queue=q", "a").statusCode())
                .isEqualTo(201);
        assertThat(browser.callWith("POST", "/api/messages?queue=q", "b", "Origin", "https://elsewhere.example")
                        .statusCode())
                .isEqualTo(401);
        assertThat(browser.callWith("POST", "/api/messages?queue=q", "c", "Sec-Fetch-Site", "cross-site")
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void aNewCertificateIsShownWithoutARestartAndOpenConnectionsStay() throws Exception {
        Credential next = Credential.root();
        try (QueueManager open = QueueManager.connect(
                server.url("lanners"),
                ConnectOptions.from(Map.of()).withTls(client.context(authority)).withReconnectTimeout(Duration.ZERO))) {
            assertThat(sendThroughAll(client.context(next))).containsOnly(false);

            install(next.issue("RSA"));

            SpawnedServer.eventually(
                    () -> assertThat(sendThroughAll(client.context(next))).containsOnly(true));
            assertThat(sendThroughAll(client.context(authority))).containsOnly(false);
            open.queue("q").send(new byte[3 << 20]);
        }
    }

    /** Whether the native protocol, HTTP and AMQP each took a message. */
    private List<Boolean> sendThroughAll(SSLContext tls) throws Exception {
        Gateways gateways = new Gateways(server.data, "127.0.0.1", tls);
        return List.of(
                works(() -> {
                    try (QueueManager manager = QueueManager.connect(
                            server.url("lanners"), ConnectOptions.from(Map.of()).withTls(tls))) {
                        return manager.queue("q").send("native") != null;
                    }
                }),
                works(() -> gateways.callWith("POST", "/api/messages?queue=q", "http")
                                .statusCode()
                        == 201),
                works(() -> {
                    try (Connection connection = gateways.jms(null, null)) {
                        Session session = connection.createSession();
                        session.createProducer(session.createQueue("q")).send(session.createTextMessage("amqp"));
                        return true;
                    }
                }));
    }

    private static boolean works(Callable<Boolean> attempt) throws Exception {
        try {
            return attempt.call();
        } catch (MessageQueueException | IOException | JMSException refused) {
            return false;
        }
    }
}
