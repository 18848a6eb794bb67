package io.lanner.connectors.mail;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.connectors.Drain;
import io.lanner.connectors.Shift;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.connectors.Work;
import io.lanner.core.Limits;
import io.lanner.core.Texts;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Mails a queue's messages, one at a time and in order. */
public final class SmtpSender implements Work {
    /** After this long the server may have closed the connection, which is worth a round trip to find out. */
    private static final long FRESH_NS = Duration.ofSeconds(1).toNanos();

    private static final int SIGN_IN_REQUIRED = 530;

    /** Some servers keep that back until they have heard the recipients, or the whole mail. */
    private static final Pattern SENDER_REFUSED =
            Pattern.compile("(?i)\\b5\\.(1\\.[78]|7\\.8)\\b|sender address|SendAs|relay(ing| access)? (denied|not)");

    private final Shift shift;
    private long usedNs;

    public SmtpSender(Shift shift) {
        this.shift = shift;
    }

    @Override
    public void run() throws Exception {
        MailServer server = new MailServer(shift);
        try (Transport transport = server.session.getTransport(server.protocol)) {
            server.connect(transport);
            usedNs = System.nanoTime();
            Drain.run(shift, 1, (messages, transaction) -> send(messages.get(0), transaction, server, transport));
        }
    }

    private void send(Message message, Transaction transaction, MailServer server, Transport transport)
            throws MessagingException {
        try {
            MimeMessage mail = OutgoingMail.of(message, server.session, shift);
            if (System.nanoTime() - usedNs > FRESH_NS && !transport.isConnected()) {
                server.connect(transport);
            }
            transport.sendMessage(mail, mail.getAllRecipients());
            usedNs = System.nanoTime();
        } catch (UnconvertibleException e) {
            GatewayAccess.setAside(message, e.reasonAt(shift), transaction);
        } catch (SendFailedException e) {
            String reply = refusalIn(e).orElseThrow(() -> e);
            shift.queue()
                    .reject(
                            message,
                            Texts.cut(Texts.shown("the mail server has answered: " + reply), Limits.REASON_CHARS),
                            transaction);
            usedNs -= FRESH_NS; // Some hang up after a refusal.
        }
    }

    /** The reply, if it refuses this mail for good. A refusal of the sender or a call to sign in would meet every mail, so those wait. */
    private static Optional<String> refusalIn(SendFailedException failure) {
        List<Throwable> replies = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(each -> codeOf(each) != 0)
                .toList();
        boolean permanent = replies.stream()
                .allMatch(each -> codeOf(each) / 100 == 5 && codeOf(each) != SIGN_IN_REQUIRED && !isAboutSender(each));
        return replies.stream()
                .filter(each -> permanent)
                .findFirst()
                .map(each -> String.valueOf(each.getMessage()).strip());
    }

    private static boolean isAboutSender(Throwable reply) {
        return (reply instanceof SMTPSendFailedException failed
                        && failed.getCommand().startsWith("MAIL"))
                || SENDER_REFUSED.matcher(String.valueOf(reply.getMessage())).find();
    }

    private static int codeOf(Throwable reply) {
        return reply instanceof SMTPSendFailedException whole
                ? whole.getReturnCode()
                : reply instanceof SMTPAddressFailedException one ? one.getReturnCode() : 0;
    }
}
