package io.lanner.examples.email;

import io.lanner.Message;
import io.lanner.core.MessageQueueException;
import java.time.Instant;
import java.util.Optional;

/** A mail, and how it travels: the subject as the label, the body as plain text, and the names as headers. */
record Mail(String from, String to, Instant sent, String subject, String body) {
    private static final String FROM = "mail-from";
    private static final String TO = "mail-to";

    static Message encode(String name, String to, Draft draft) {
        return Message.builder()
                .label(draft.subject())
                .header(FROM, name)
                .header(TO, to)
                .body(draft.body())
                .build();
    }

    /** Empty if it is no mail: any program can send anything to a public queue. */
    static Optional<Mail> decode(Message message) {
        String name = message.headers().getOrDefault(FROM, "");
        try {
            if (!Mailbox.isName(name) || message.bodySize() > Draft.BODY_BYTES) {
                return Optional.empty();
            }
            // The name is the sender's own claim. The machine is known from the link.
            String from = name + "@" + message.sourceMachine();
            String to = message.headers().getOrDefault(TO, "");
            return Optional.of(new Mail(from, to, message.sentTime(), message.label(), message.bodyText()));
        } catch (MessageQueueException notText) {
            return Optional.empty();
        } finally {
            message.releaseBody(); // A large one was copied to a temporary file.
        }
    }

    /** Who it is from and what it is about, also for a message that is no mail. */
    static String summary(Message message) {
        long bytes = message.bodySize();
        return decode(message)
                .map(mail -> mail.from + ": " + (mail.subject.isBlank() ? "(no subject)" : mail.subject))
                .orElseGet(() -> "(not mail: " + bytes + " bytes from " + message.sourceMachine() + ")");
    }

    String replySubject() {
        // One that is too long came from another program, and might not fit a label with more before it.
        boolean asItIs = subject.regionMatches(true, 0, "Re:", 0, 3) || subject.length() > Draft.SUBJECT_CHARS;
        return asItIs ? subject : "Re: " + subject;
    }
}
