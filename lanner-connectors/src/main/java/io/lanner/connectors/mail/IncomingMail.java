package io.lanner.connectors.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.ProducerPosition;
import io.lanner.Transaction;
import io.lanner.connectors.Bodies;
import io.lanner.connectors.Shift;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentType;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeUtility;
import jakarta.mail.util.SharedByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a mail in a connector's queue, once. One that cannot be read is a dead letter, whole. */
public final class IncomingMail {
    private static final List<String> KEPT_HEADERS =
            List.of("From", "To", "Cc", "Reply-To", "Date", "Message-ID", "In-Reply-To");
    private static final int HEADER_CHARS = 1500;
    private static final int ENVELOPE_CHARS = 12_000;
    private static final int HEAD_BYTES = 256 << 10;
    private static final ProducerPosition SEEN = new ProducerPosition(1, 0);
    private static final Session SESSION = sessionForParsing();

    private IncomingMail() {}

    private static Session sessionForParsing() {
        Properties properties = new Properties();
        properties.put("mail.mime.allowutf8", "true");
        return Session.getInstance(properties);
    }

    /**
     * Returns when it is on disk, now or from an earlier time.
     *
     * @param envelope headers that the mail does not hold itself
     * @param place tells it from others if it has no Message-ID; null if nothing does
     */
    static void deliver(byte[] raw, Map<String, String> envelope, @Nullable String place, Shift shift) {
        try {
            MessageBuilder builder =
                    read(raw).header(Shift.HEADER, shift.connector().name());
            List<String> marks = new ArrayList<>(List.of(envelope.getOrDefault(SmtpListener.RECIPIENTS, "")));
            new TreeMap<>(builder.build().headers()).forEach((name, value) -> marks.add(name + ": " + value));
            envelope.forEach((name, value) -> builder.header(name, Texts.cut(value, ENVELOPE_CHARS)));
            Message message = builder.build();
            String id = message.headers().getOrDefault("mail-message-id", place);
            // Not the id alone: some programs give every mail the same, and a server may bring it again for other
            // recipients.
            marks.add(id + " " + message.label());
            commit(
                    id == null ? null : Bodies.keyOf("mail", marks, message.bodyBytes()),
                    shift,
                    transaction -> shift.queue().send(message, transaction));
        } catch (UnconvertibleException e) {
            park(raw, e, shift);
        }
    }

    static void park(byte[] raw, UnconvertibleException why, Shift shift) {
        Message whole = Message.builder()
                .body(raw)
                .contentType("message/rfc822")
                .header(Shift.HEADER, shift.connector().name())
                .build();
        commit(
                Bodies.keyOf("mail", List.of(), raw),
                shift,
                transaction -> GatewayAccess.deadLetter(whole, shift.queue(), why.reasonAt(shift), transaction));
    }

    private static void commit(@Nullable String key, Shift shift, Consumer<Transaction> addition) {
        try (Transaction transaction = shift.manager().begin()) {
            addition.accept(transaction);
            if (key != null) {
                transaction.advance(shift.queue(), key, ProducerPosition.START, SEEN);
            }
            transaction.commit();
        } catch (MessageQueueException e) {
            if (e.code() != ErrorCode.POSITION_MISMATCH) {
                throw e;
            }
        }
    }

    /** A multipart body stays as it is, so nothing in it is parsed here. */
    public static MessageBuilder read(byte[] raw) throws UnconvertibleException {
        checkHead(raw);
        try {
            MimeMessage mail = new MimeMessage(SESSION, new SharedByteArrayInputStream(raw));
            String subject = decoded(mail.getHeader("Subject", null));
            MessageBuilder message = Message.builder().label(Texts.cut(subject, Limits.MESSAGE_LABEL_CHARS));
            if (subject.length() > Limits.MESSAGE_LABEL_CHARS) {
                message.header("mail-subject", Texts.cut(subject, HEADER_CHARS));
            }
            for (String name : KEPT_HEADERS) {
                String value = decoded(mail.getHeader(name, ", "));
                if (!value.isBlank()) {
                    message.header("mail-" + name.toLowerCase(Locale.ROOT), Texts.cut(value, HEADER_CHARS));
                }
            }
            fill(message, mail);
            message.build(); // It refuses text that is not whole.
            return message;
        } catch (MessagingException | IOException | IllegalArgumentException | MessageQueueException e) {
            throw new UnconvertibleException(Texts.shown(Texts.cut(String.valueOf(e.getMessage()), 300)));
        } catch (IndexOutOfBoundsException e) { // The library's answer to a first line that continues a header.
            throw new UnconvertibleException("its headers are garbled");
        }
    }

    private static void checkHead(byte[] raw) throws UnconvertibleException {
        String start = new String(raw, 0, Math.min(raw.length, HEAD_BYTES), ISO_8859_1);
        if (raw.length > HEAD_BYTES && !start.contains("\n\r\n") && !start.contains("\n\n")) {
            throw new UnconvertibleException("its headers are over the limit of 256 KiB");
        }
    }

    private static void fill(MessageBuilder message, MimeMessage mail) throws MessagingException, IOException {
        ContentType type = new ContentType(MimeUtility.unfold(mail.getContentType()));
        byte[] body;
        try (InputStream content = mail.getInputStream()) {
            body = content.readAllBytes();
        }
        String fileName = mail.getFileName();
        Optional<String> text =
                fileName == null && type.match("text/*") ? Bodies.textIn(body, charsetOf(type)) : Optional.empty();
        if (text.isPresent()) {
            message.body(text.get());
            if (!type.match("text/plain")) {
                message.contentType(type.getBaseType().toLowerCase(Locale.ROOT));
            }
        } else {
            message.body(body).contentType(MimeUtility.unfold(type.toString()));
        }
        if (fileName != null) {
            message.header(OutgoingMail.FILE_NAME, Texts.cut(decoded(fileName), HEADER_CHARS));
        }
    }

    /** Programs that name none, or ASCII, mostly write UTF-8. */
    private static Charset charsetOf(ContentType type) {
        String name = type.getParameter("charset");
        return name == null || name.equalsIgnoreCase("us-ascii")
                ? UTF_8
                : Charset.forName(MimeUtility.javaCharset(name));
    }

    private static String decoded(@Nullable String header) {
        try {
            return header == null ? "" : MimeUtility.decodeText(MimeUtility.unfold(header));
        } catch (UnsupportedEncodingException unknownCharset) {
            return MimeUtility.unfold(header);
        }
    }
}
