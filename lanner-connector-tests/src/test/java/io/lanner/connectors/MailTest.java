package io.lanner.connectors;

import static io.lanner.connectors.Site.PATIENCE;
import static io.lanner.connectors.Site.next;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.store.MailFolder;
import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetup;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.gateway.connector.Kind;
import jakarta.mail.BodyPart;
import jakarta.mail.Flags;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.util.ByteArrayDataSource;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.server.SMTPServer;

class MailTest {
    private static final String PASSWORD = "correct-hörse";
    private static final GreenMail POST =
            new GreenMail(new ServerSetup[] {ServerSetup.SMTP.dynamicPort(), ServerSetup.IMAP.dynamicPort()});

    @TempDir
    static Path directory;

    private static Site site;

    @BeforeAll
    static void start() throws IOException {
        POST.start();
        site = new Site(directory.resolve("lanner"));
    }

    @AfterEach
    void removeConnectors() {
        site.removeConnectors();
    }

    @AfterAll
    static void stop() {
        site.close();
        POST.stop();
    }

    private static MessageQueue sender(String name, int port, String password, String... more) {
        List<String> settings = new ArrayList<>(
                List.of("host localhost", "port " + port, "from shop@example.com", "to " + name + "@example.com"));
        settings.addAll(List.of(more));
        return site.add(name, Kind.SMTP_OUT, password, settings);
    }

    private static MimeMessage[] mailFor(String address) {
        return POST.findReceivedMessages(user -> user.getEmail().equals(address), mail -> true)
                .toArray(MimeMessage[]::new);
    }

    @Test
    void mailGoesRoundWithAccentsAnAttachmentAndARestart() throws Exception {
        POST.setUser("round@example.com", "round", "sesame");
        MessageQueue out = sender("round", POST.getSmtp().getPort(), "sesame", "tls none", "user round");
        MessageQueue back = site.add(
                "back",
                Kind.IMAP,
                "sesame",
                List.of(
                        "host localhost",
                        "port " + POST.getImap().getPort(),
                        "tls none",
                        "user round",
                        "interval 100ms"));
        byte[] scan = new byte[200_000];
        new Random(1).nextBytes(scan);
        List<String> labels = IntStream.range(0, 40)
                .mapToObj(number -> "Crème brûlée № " + number)
                .toList();
        site.manager.inTransaction(transaction -> labels.forEach(label -> out.send("Grüße, 世界", label, transaction)));
        await().pollInterval(Duration.ofMillis(2))
                .atMost(PATIENCE)
                .until(() -> back.info().count() > 0);
        site.server.killAndStart();
        out.send(Message.builder()
                .body(scan)
                .contentType("application/pdf")
                .header("filename", "reçu.pdf")
                .label("scan")
                .build());

        for (String label : labels) {
            Message mail = next(back);
            assertThat(mail.label()).isEqualTo(label);
            assertThat(new String(mail.bodyBytes(), UTF_8).strip()).isEqualTo("Grüße, 世界");
            assertThat(mail.headers()).containsEntry("mail-from", "shop@example.com");
        }
        Message last = next(back);
        BodyPart attachment =
                new MimeMultipart(new ByteArrayDataSource(last.bodyBytes(), last.contentType())).getBodyPart(0);
        assertThat(attachment.getFileName()).isEqualTo("reçu.pdf");
        assertThat(attachment.getInputStream()).hasBinaryContent(scan);
    }

    @Test
    void thePollerThatDeletesTakesStarredMailAndLeavesWhatIsTooLarge() throws Exception {
        GreenMailUser user = POST.setUser("box@example.com", "box", "sesame");
        for (String text : List.of("x".repeat(3000), "starred")) {
            user.deliver(GreenMailUtil.createTextEmail(
                    "box@example.com",
                    "a@example.com",
                    "mail",
                    text,
                    POST.getSmtp().getServerSetup()));
        }
        MailFolder folder = POST.getManagers().getImapHostManager().getInbox(user);
        List.of(Flags.Flag.SEEN, Flags.Flag.FLAGGED)
                .forEach(flag -> folder.getMessages().get(1).setFlag(flag, true));

        MessageQueue in = site.add(
                "box",
                Kind.IMAP,
                "sesame",
                List.of(
                        "host localhost",
                        "port " + POST.getImap().getPort(),
                        "tls none",
                        "user box",
                        "after delete",
                        "max-size 2KiB"));

        assertThat(next(in).bodyText().strip()).isEqualTo("starred");
        await().atMost(PATIENCE).until(() -> folder.getMessageCount() == 1);
        assertThat(site.run("", "deadletter list --json")).contains("it stays in the folder");
    }

    @Test
    void aMessageCanAddNeitherAHeaderNorARecipient() throws Exception {
        MessageQueue out = sender("guarded", POST.getSmtp().getPort(), "", "tls none", "allow-to @customers.example");
        out.send(Message.builder()
                .body("no")
                .header("send-to", "a@customers.example, b@elsewhere.example")
                .build());
        out.send(Message.builder()
                .body("no")
                .header("send-to", "b%elsewhere.example@customers.example")
                .build());
        out.send(Message.builder()
                .body("yes")
                .label("Hello\r\nBcc: b@elsewhere.example")
                .header("filename", "a\r\nX-Added: 1")
                .build());
        out.send(Message.builder()
                .body("yes")
                .header("send-to", "a@customers.example")
                .build());
        await().atMost(PATIENCE).until(() -> mailFor("a@customers.example").length == 1);

        MimeMessage mail = mailFor("guarded@example.com")[0];
        assertThat(mail.getSubject()).isEqualTo("Hello Bcc: b@elsewhere.example");
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(((MimeMultipart) mail.getContent()).getBodyPart(0).getHeader("X-Added"))
                .isNull();
        assertThat(mailFor("b@elsewhere.example")).isEmpty();
        assertThat(next(out.subqueue("poison")).reason().orElseThrow()).contains("allow-to");
        assertThat(next(out.subqueue("poison")).reason().orElseThrow()).contains("one with % or !");
    }

    @Test
    void overStartTlsATemporaryRefusalIsTriedAgainAndAPermanentOneIsADeadLetter() throws Exception {
        List<String> seen = new CopyOnWriteArrayList<>();
        Path trust = directory.resolve("trust.pem");
        SMTPServer relay = SMTPServer.port(0)
                .bindAddress(InetAddress.getLoopbackAddress())
                .startTlsSocketFactory(newIdentity(trust), false)
                .requireTLS()
                .requireAuth()
                .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory(
                        (user, password, context) -> seen.add(user + " " + password)))
                .messageHandler((context, from, to, data) -> {
                    String subject = new String(data, UTF_8).replaceAll("(?s).*Subject: (\\w+).*", "$1");
                    boolean first = !seen.contains(subject);
                    seen.add(subject);
                    if (subject.equals("never")) {
                        throw new RejectException(554, "5.7.0 Not that one");
                    } else if (subject.equals("last") && first) {
                        throw new RejectException(554, "5.7.1 Sender address rejected");
                    } else if (subject.equals("later") && first) {
                        throw new RejectException(451, "4.3.0 Busy");
                    }
                })
                .build();
        relay.start();
        try {
            sender("doubting", relay.getPortAllocated(), PASSWORD, "user shop");
            site.awaitProblem("doubting", "certification path");
            assertThat(seen).isEmpty();

            MessageQueue out = sender("relayed", relay.getPortAllocated(), PASSWORD, "user shop", "trust " + trust);
            List.of("later", "never", "last").forEach(label -> out.send("text", label));
            await().atMost(PATIENCE).until(() -> Collections.frequency(seen, "last") == 2);

            assertThat(seen)
                    .contains("shop " + PASSWORD)
                    .filteredOn(each -> !each.startsWith("shop"))
                    .containsExactly("later", "later", "never", "last", "last");
            assertThat(site.run("", "deadletter list --json"))
                    .contains("554 5.7.0 Not that one")
                    .doesNotContain("Sender address");
        } finally {
            relay.stop();
        }
    }

    private static SSLContext newIdentity(Path certificate) throws Exception {
        Path file = directory.resolve("relay.p12");
        char[] password = "changeit".toCharArray();
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=dns:localhost",
                        "-storepass",
                        "changeit",
                        "-keystore",
                        file.toString())
                .start()
                .waitFor();
        KeyStore store = KeyStore.getInstance(file.toFile(), password);
        Files.writeString(
                certificate,
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(store.getCertificate("mykey").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    @Test
    void aServerWithoutStartTlsGetsNeitherMailNorPassword() {
        MessageQueue out = sender("clear", POST.getSmtp().getPort(), PASSWORD, "user shop");
        out.send("waits");

        site.awaitProblem("clear", "STARTTLS");
        assertThat(out.info().count()).isOne();
    }

    @Test
    void aPasswordIsNeverShownNorSentElsewhere() throws IOException {
        site.manager.createQueue("typed");
        assertThat(site.run(
                        PASSWORD + "\r\n",
                        "connector add typed smtp-out --queue typed --host localhost --port "
                                + POST.getSmtp().getPort()
                                + " --from a@example.com --to b@example.com --user shop --password-stdin"))
                .startsWith("added typed");

        assertThat(site.run("", "connector list --json"))
                .contains("\"hasPassword\":true")
                .doesNotContain("correct-h");
        assertThat(site.connectors.passwordOf(site.connectors.list().get(0).connector()))
                .isEmpty();
        assertThat(site.run("", "connector set typed --port 1")).contains("give the password again");
    }

    @Test
    void theListenerTakesMailForItsRecipientsOnceAndKeepsIt() throws IOException {
        int port = Jvm.freePort();
        MessageQueue inbox = site.add(
                "inbox", Kind.SMTP_IN, "", List.of("port " + port, "recipient orders@example.com", "max-size 100KiB"));
        String mail = "Message-ID: <1@example.com>\r\nSubject: =?ISO-8859-1?Q?caf=E9?=\r\n"
                + "Content-Type: text/plain; charset=ISO-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n..=E0 deux\r\n.";
        try (Caller caller = new Caller(port)) {
            assertThat(caller.say("MAIL FROM:<a@example.com> SIZE=200000")).startsWith("552");
            caller.say("MAIL FROM:<a@example.com>");
            for (String other : List.of(
                    "b@elsewhere.example", "orders@example.com.elsewhere.example", "b%elsewhere.example@example.com")) {
                assertThat(caller.say("RCPT TO:<" + other + ">")).startsWith("550");
            }
            assertThat(caller.say("DATA")).startsWith("503");
            caller.say("RSET");
            assertThat(caller.send(mail)).startsWith("250");
            site.server.killAndStart();
        }
        try (Caller caller = new Caller(port)) {
            assertThat(inbox.info().count()).isOne();
            assertThat(caller.send(mail)).startsWith("250");
            assertThat(caller.send("From: another@example.com\r\n" + mail)).startsWith("250");
            assertThat(caller.send("Content-Transfer-Encoding: none-such\r\n\r\nunreadable\r\n."))
                    .startsWith("250");
            assertThat(caller.send(" \r\n continues no header\r\n\r\ngarbled\r\n."))
                    .startsWith("250");
            caller.begin();
            caller.write("Subject: cut short\r\n\r\nhalf");
        }
        try (Caller caller = new Caller(port)) {
            assertThat(caller.send("\r\n" + ("x".repeat(70) + "\r\n").repeat(1500) + "."))
                    .startsWith("552");
        }

        Message taken = next(inbox);
        assertThat(taken.label()).isEqualTo("café");
        assertThat(new String(taken.bodyBytes(), UTF_8)).isEqualTo(".à deux\r\n");
        assertThat(next(inbox).headers()).containsEntry("mail-from", "another@example.com");
        assertThat(inbox.info().count()).isZero();
        assertThat(site.run("", "deadletter list --json"))
                .contains("the connector inbox cannot convert it", "none-such", "its headers are garbled");
    }

    /** Types SMTP. */
    private static final class Caller implements AutoCloseable {
        private final Socket socket;
        private final BufferedReader replies;

        Caller(int port) throws IOException {
            socket = await().ignoreExceptions()
                    .atMost(PATIENCE)
                    .until(() -> new Socket(InetAddress.getLoopbackAddress(), port), each -> true);
            InputStream in = socket.getInputStream();
            replies = new BufferedReader(new InputStreamReader(in, UTF_8));
            replies.readLine();
            say("HELO till");
        }

        void write(String line) throws IOException {
            socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
        }

        String say(String line) throws IOException {
            write(line);
            return replies.readLine();
        }

        void begin() throws IOException {
            say("MAIL FROM:<a@example.com>");
            say("RCPT TO:<Orders@Example.com>");
            assertThat(say("DATA")).startsWith("354");
        }

        String send(String mail) throws IOException {
            begin();
            return say(mail);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
