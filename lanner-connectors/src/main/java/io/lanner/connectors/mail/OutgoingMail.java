package io.lanner.connectors.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.connectors.Bodies;
import io.lanner.connectors.Shift;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.core.Texts;
import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Option;
import jakarta.activation.DataHandler;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.ContentType;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.ParameterList;
import jakarta.mail.util.ByteArrayDataSource;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a message into a mail. Nothing of a message reaches a header as it stands. */
final class OutgoingMail {
    static final String FILE_NAME = "filename";

    /** Not {@code mail-to}, which a mail that has come in has, and would send it back to where it came. */
    private static final String RECIPIENTS = "send-to";

    private static final String BYTES = "application/octet-stream";

    private OutgoingMail() {}

    static MimeMessage of(Message message, Session session, Shift shift) throws UnconvertibleException {
        UnconvertibleException.checkSize(message.bodySize(), shift);
        Connector connector = shift.connector();
        String from = connector.get(Option.FROM);
        try {
            MimeMessage mail = new MimeMessage(session);
            mail.setFrom(new InternetAddress(from));
            mail.setRecipients(
                    jakarta.mail.Message.RecipientType.TO, String.join(",", recipientsOf(message, connector)));
            mail.setSubject(oneLine(message.label()), UTF_8.name());
            mail.setSentDate(Date.from(message.sentTime()));
            // So that no mailbox answers it with a note of absence.
            mail.setHeader("Auto-Submitted", "auto-generated");
            fill(mail, message);
            mail.saveChanges();
            // The same at each attempt, so that a repeat can be known.
            mail.setHeader(
                    "Message-ID",
                    "<" + message.id().incarnation() + "."
                            + Integer.toUnsignedString(message.id().counter()) + from.substring(from.indexOf('@'))
                            + ">");
            return mail;
        } catch (MessagingException e) {
            throw new UnconvertibleException(String.valueOf(e.getMessage()));
        }
    }

    private static List<String> recipientsOf(Message message, Connector connector) throws UnconvertibleException {
        String named = message.headers().get(RECIPIENTS);
        if (named == null) {
            return connector.all(Option.TO);
        }
        List<String> addresses =
                Stream.of(named.split(",", -1)).map(String::strip).toList();
        // Servers read % and ! as a way to another domain.
        if (addresses.size() > SmtpListener.MOST_RECIPIENTS || named.contains("%") || named.contains("!")) {
            throw new UnconvertibleException("its header " + RECIPIENTS + " has over " + SmtpListener.MOST_RECIPIENTS
                    + " addresses, or one with % or !");
        }
        if (!addresses.stream().allMatch(address -> Option.isAmong(address, connector.all(Option.ALLOW_TO)))) {
            throw new UnconvertibleException(
                    "its header " + RECIPIENTS + " has something other than addresses that allow-to lists");
        }
        return addresses;
    }

    private static void fill(MimeMessage mail, Message message) throws MessagingException {
        ContentType type = new ContentType(oneLine(message.contentType().isEmpty() ? BYTES : message.contentType()));
        String fileName = message.headers().get(FILE_NAME);
        byte[] body = message.bodyBytes();
        boolean looksLikeText =
                fileName == null && (type.match("text/plain") || type.match("text/html") || body.length == 0);
        Optional<String> text = looksLikeText
                        && UTF_8.name()
                                .equalsIgnoreCase(
                                        Objects.requireNonNullElse(type.getParameter("charset"), UTF_8.name()))
                ? Bodies.textIn(body, UTF_8)
                : Optional.empty();
        if (text.isPresent()) {
            mail.setText(text.get(), UTF_8.name(), type.match("text/html") ? "html" : "plain");
        } else if (type.match("multipart/*")) {
            MimeMultipart parts = new MimeMultipart(new ByteArrayDataSource(body, type.toString()));
            if (!parts.isComplete()) {
                throw new MessagingException("its multipart body lacks the closing boundary");
            }
            mail.setContent(parts);
        } else {
            MimeBodyPart attachment = new MimeBodyPart();
            attachment.setDataHandler(new DataHandler(new ByteArrayDataSource(body, BYTES)));
            attachment.setHeader("Content-Type", type.match("message/*") ? BYTES : type.toString());
            attachment.setHeader("Content-Transfer-Encoding", "base64");
            attachment.setHeader("Content-Disposition", dispositionOf(fileName == null ? "body" : oneLine(fileName)));
            mail.setContent(new MimeMultipart(attachment));
        }
    }

    /** In UTF-8 whatever the platform's charset is, which {@code setFileName} would use. */
    private static String dispositionOf(String fileName) {
        ParameterList parameters = new ParameterList();
        parameters.set("filename", Texts.cut(fileName, 255), UTF_8.name());
        return new ContentDisposition(Part.ATTACHMENT, parameters).toString();
    }

    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ");
    }
}
