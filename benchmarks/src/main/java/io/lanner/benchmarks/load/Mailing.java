package io.lanner.benchmarks.load;

import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.broker.Broker;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import io.lanner.connectors.mail.PromptSockets;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import jakarta.mail.Flags;
import jakarta.mail.Folder;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Store;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import org.subethamail.smtp.server.SMTPServer;

/** Each mail connector on one connection, beside its library with nothing stored. */
final class Mailing {
    private static final int MAILS = 3000;

    /** GreenMail takes 40 ms over each answer that it writes in parts. */
    private static final int IN_A_FOLDER = 40;

    private static final String ADDRESS = "orders@example.com";

    private final Turns turns = new Turns();
    private final Session session = Session.getInstance(new Properties());
    private final AtomicLong sunk = new AtomicLong();
    private final SMTPServer sink = SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .messageHandler((context, from, to, data) -> sunk.incrementAndGet())
            .build();
    private final GreenMail post = new GreenMail(ServerSetup.IMAP.dynamicPort());
    private final int listenerPort = Broker.freePort();
    private final QueueManager manager;
    private final Connectors connectors;
    private final String text;

    private Mailing(QueueManager manager, Bodies bodies) throws IOException {
        this.manager = manager;
        this.connectors = new Connectors(manager);
        this.text = ("x".repeat(63) + "\n").repeat(1 + bodies.meanBytes() / 64);
    }

    static Fields run(Endpoint endpoint, Bodies bodies) throws Exception {
        try (QueueManager manager = QueueManager.connect(endpoint.dataDirectory())) {
            Mailing mailing = new Mailing(manager, bodies);
            mailing.start();
            return mailing.turns.repeat(mailing::turn);
        }
    }

    private void start() {
        List.of("smtp", "imap")
                .forEach(protocol ->
                        session.getProperties().put("mail." + protocol + ".socketFactory", new PromptSockets()));
        sink.start();
        post.start();
        List<String> here = List.of(Endpoint.HOST);
        List<String> none = List.of("none");
        List<String> address = List.of(ADDRESS);
        add(Kind.SMTP_IN, "", Map.of(Option.PORT, port(listenerPort), Option.RECIPIENT, address));
        add(
                Kind.SMTP_OUT,
                "",
                Map.of(
                        Option.HOST,
                        here,
                        Option.PORT,
                        port(sink.getPortAllocated()),
                        Option.TLS,
                        none,
                        Option.FROM,
                        address,
                        Option.TO,
                        address));
        add(
                Kind.IMAP,
                ADDRESS,
                Map.of(
                        Option.HOST,
                        here,
                        Option.PORT,
                        port(post.getImap().getPort()),
                        Option.TLS,
                        none,
                        Option.USER,
                        address,
                        Option.INTERVAL,
                        List.of("1h")));
    }

    private static List<String> port(int port) {
        return List.of(Integer.toString(port));
    }

    private void add(Kind kind, String password, Map<Option, List<String>> options) {
        manager.createQueue(kind.key());
        connectors.add(kind.key(), kind, kind.key(), options, password);
    }

    private void turn() throws Exception {
        turns.time("bareSmtp", MAILS, () -> mailTo(sink.getPortAllocated()));
        turns.time("smtpIn", MAILS, () -> mailTo(listenerPort));
        expect(Kind.SMTP_IN, MAILS);

        sunk.set(0);
        MessageQueue out = manager.queue(Kind.SMTP_OUT.key());
        manager.inTransaction(transaction -> {
            for (int i = 0; i < MAILS; i++) {
                out.send(text, "An order", transaction);
            }
        });
        turns.watch("smtpOut", MAILS, sunk::get);

        switchPoller(false);
        fillFolder();
        turns.time("bareImap", IN_A_FOLDER, this::readFolder);
        fillFolder();
        switchPoller(true);
        MessageQueue polled = manager.queue(Kind.IMAP.key());
        turns.watch("imap", IN_A_FOLDER, () -> polled.info().count());
        expect(Kind.IMAP, IN_A_FOLDER);
    }

    private void switchPoller(boolean on) {
        connectors.change(Kind.IMAP.key(), new Connectors.Change(Map.of(), Optional.empty(), Optional.of(on)));
    }

    private void expect(Kind kind, int count) {
        long found = manager.queue(kind.key()).purge();
        if (found != count) {
            throw new IllegalStateException(kind.key() + " has taken " + found + " of " + count);
        }
    }

    private MimeMessage newMail() throws MessagingException {
        MimeMessage mail = new MimeMessage(session);
        mail.setFrom(ADDRESS);
        mail.setRecipients(Message.RecipientType.TO, ADDRESS);
        mail.setSubject("An order");
        mail.setText(text);
        mail.saveChanges();
        return mail;
    }

    private void mailTo(int port) throws MessagingException {
        try (Transport transport = session.getTransport("smtp")) {
            transport.connect(Endpoint.HOST, port, null, null);
            for (int i = 0; i < MAILS; i++) {
                MimeMessage mail = newMail();
                transport.sendMessage(mail, mail.getAllRecipients());
            }
        }
    }

    private void fillFolder() throws Exception {
        post.purgeEmailFromAllMailboxes();
        GreenMailUser user = post.setUser(ADDRESS, ADDRESS);
        for (int i = 0; i < IN_A_FOLDER; i++) {
            user.deliver(newMail());
        }
    }

    private void readFolder() throws MessagingException, IOException {
        try (Store store = session.getStore("imap")) {
            store.connect(Endpoint.HOST, post.getImap().getPort(), ADDRESS, ADDRESS);
            Folder folder = store.getFolder("INBOX");
            folder.open(Folder.READ_WRITE);
            for (Message mail : folder.getMessages()) {
                mail.writeTo(OutputStream.nullOutputStream());
                mail.setFlag(Flags.Flag.SEEN, true);
            }
        }
    }
}
