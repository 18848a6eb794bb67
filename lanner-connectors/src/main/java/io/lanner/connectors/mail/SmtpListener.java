package io.lanner.connectors.mail;

import io.lanner.connectors.Shift;
import io.lanner.connectors.Work;
import io.lanner.core.MessageQueueException;
import io.lanner.gateway.connector.Option;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.internal.server.BaseCommand;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.smtp.server.Session;

/** Takes mail for the listed recipients, and answers 250 once it is on disk. It passes nothing on. */
public final class SmtpListener implements Work {
    static final String RECIPIENTS = "mail-envelope-to";

    private static final int CONNECTIONS = 256;
    static final int MOST_RECIPIENTS = 100;
    private static final int PIECE_BYTES = 64 << 10;

    private final Shift shift;
    private final Premises premises;

    public SmtpListener(Shift shift, Premises premises) {
        this.shift = shift;
        this.premises = premises;
    }

    @Override
    public void run() throws InterruptedException {
        SMTPServer.Builder builder = SMTPServer.port(
                        Integer.parseInt(shift.connector().get(Option.PORT)))
                .bindAddress(premises.bind())
                .hostName(premises.gates().host().name())
                .softwareName("Lanner")
                .insertReceivedHeaders(false)
                .maxConnections(CONNECTIONS)
                .maxRecipients(MOST_RECIPIENTS)
                .maxMessageSize(shift.connector().maxBytes())
                .connectionTimeout(1, TimeUnit.MINUTES)
                .messageHandlerFactory(context -> new Delivery());
        SMTPServer server = (premises.tls() == null
                        ? builder
                        : builder.enableTLS().startTlsSocketFactory(premises.tls(), false))
                .build();
        server.getCommandHandler().addCommand(new Greeting());
        server.getCommandHandler().addCommand(new NoChunks());
        server.start();
        try {
            shift.report("");
            while (shift.pause(Duration.ofDays(1))) {
                // Each connection has a thread of its own.
            }
        } finally {
            server.stop();
        }
    }

    /** The library's own would offer BDAT. */
    private static final class Greeting extends BaseCommand {
        Greeting() {
            super("EHLO", "Introduce yourself.");
        }

        @Override
        public void execute(String line, Session session) throws IOException {
            SMTPServer server = session.getServer();
            session.resetMailTransaction();
            session.setHelo(getArgPredicate(line));
            session.sendResponse("250-" + server.getHostName() + "\r\n250-8BITMIME\r\n"
                    + (server.getEnableTLS() && !session.isTLSStarted() ? "250-STARTTLS\r\n" : "") + "250 SIZE "
                    + server.getMaxMessageSize());
        }
    }

    /** The library takes a chunk that is cut short for a whole mail. */
    private static final class NoChunks extends BaseCommand {
        NoChunks() {
            super("BDAT", "Not offered.");
        }

        @Override
        public void execute(String line, Session session) throws DropConnectionException {
            throw new DropConnectionException(502, "5.5.1 Use DATA");
        }
    }

    private final class Delivery implements MessageHandler {
        private final List<String> recipients = new ArrayList<>();
        private String from = "";
        private long reservedBytes;

        @Override
        public void from(String address) {
            from = address;
        }

        @Override
        public void recipient(String address) throws RejectException {
            if (!Option.isAmong(address, shift.connector().all(Option.RECIPIENT))) {
                throw new RejectException(550, "5.7.1 No mail is taken for that address");
            }
            recipients.add(address);
        }

        /** A refusal hangs up, or the rest of the mail would be read as commands. */
        @Override
        public String data(InputStream data) throws IOException, DropConnectionException {
            try {
                Map<String, String> envelope =
                        Map.of("mail-envelope-from", from, RECIPIENTS, String.join(", ", recipients));
                IncomingMail.deliver(read(data), envelope, null, shift);
                shift.report("");
                return "2.0.0 It is on disk";
            } catch (MessageQueueException e) {
                shift.report(e.getMessage());
                throw new DropConnectionException(451, "4.3.0 It cannot be stored now; try again later");
            } finally {
                premises.gates().release(reservedBytes);
                reservedBytes = 0;
            }
        }

        private byte[] read(InputStream data) throws IOException, DropConnectionException {
            ByteArrayOutputStream mail = new ByteArrayOutputStream();
            for (byte[] piece = data.readNBytes(PIECE_BYTES); piece.length > 0; piece = data.readNBytes(PIECE_BYTES)) {
                if (mail.size() + piece.length > shift.connector().maxBytes()) {
                    throw new DropConnectionException(
                            552, "5.3.4 The limit is " + shift.connector().maxBytes() + " bytes");
                }
                premises.gates().reserve(piece.length);
                reservedBytes += piece.length;
                mail.writeBytes(piece);
            }
            return mail.toByteArray();
        }

        @Override
        public void done() {}
    }
}
