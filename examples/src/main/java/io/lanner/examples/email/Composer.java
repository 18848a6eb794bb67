package io.lanner.examples.email;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.MessageQueueException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes down a mail, and holds it as the draft until it is sent or discarded. For the prompt's thread. */
final class Composer {
    private static final String KEPT = "The draft is kept: type send, send NAMES or discard.";

    private final Mailbox mailbox;
    private final AddressBook book;
    private final Terminal terminal;
    private @Nullable Draft draft;

    Composer(Mailbox mailbox, AddressBook book, Terminal terminal) {
        this.mailbox = mailbox;
        this.book = book;
        this.terminal = terminal;
    }

    void write(String names) {
        checkNoDraft();
        String to = names.isEmpty() ? terminal.ask("To: ") : names;
        String subject = to == null ? null : terminal.ask("Subject: ");
        while (subject != null && subject.length() > Draft.SUBJECT_CHARS) {
            terminal.say("A subject has at most " + Draft.SUBJECT_CHARS + " characters.");
            subject = terminal.ask("Subject: ");
        }
        if (to != null && subject != null) {
            takeBody(split(to), subject);
        }
    }

    void reply(Mail mail) {
        checkNoDraft();
        terminal.say("To: " + mail.from());
        terminal.say("Subject: " + mail.replySubject());
        takeBody(List.of(mail.from()), mail.replySubject());
    }

    /** Sends the draft: to these names, or with none to those that it has. */
    void send(String names) {
        Draft mail = names.isEmpty() ? held() : held().withTo(split(names));
        draft = mail;
        try {
            terminal.say("Sent to " + mailbox.send(mail, book) + ".");
            draft = null;
        } catch (Refusal | MessageQueueException e) {
            boolean unsure = e instanceof MessageQueueException failure
                    && failure.outcome() == MessageQueueException.Outcome.UNKNOWN;
            terminal.say((unsure ? "It may or may not have been sent. " : "Not sent. ") + e.getMessage());
            terminal.say(KEPT);
        }
    }

    void discard() {
        held();
        draft = null;
        terminal.say("Discarded.");
    }

    /** The draft is only in memory, so leaving prints it where it can be copied from. */
    void showUnsent() {
        if (draft != null) {
            terminal.say("This draft to " + String.join(", ", draft.to()) + " is left unsent: " + draft.subject());
            terminal.quote(draft.body());
        }
    }

    private void takeBody(List<String> to, String subject) {
        terminal.say("Type the body. A line with only . sends it, and one with .cancel drops it.");
        StringBuilder body = new StringBuilder();
        long bytes = 0;
        String line = terminal.ask("| ");
        // Reads on past the limit, or the rest of a pasted text would be run as commands.
        for (; line != null && !line.equals("."); line = terminal.ask("| ")) {
            if (line.equals(".cancel")) {
                terminal.say("Discarded.");
                return;
            }
            bytes += line.getBytes(UTF_8).length + 1;
            if (bytes <= Draft.BODY_BYTES) {
                body.append(line).append('\n');
            }
        }
        draft = new Draft(to, subject, body.toString());
        if (bytes > Draft.BODY_BYTES) {
            terminal.say("Not sent. The body is over " + Draft.BODY_BYTES / 1024
                    + " KiB, so the draft has only the lines that fit.");
            terminal.say(KEPT);
        } else if (line != null) {
            send("");
        }
    }

    private Draft held() {
        if (draft == null) {
            throw new Refusal("There is no draft. Type write to start one.");
        }
        return draft;
    }

    private void checkNoDraft() {
        if (draft != null) {
            throw new Refusal("You have a draft already. Type send, send NAMES or discard first.");
        }
    }

    private static List<String> split(String names) {
        return Arrays.stream(names.split("[,\\s]+"))
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
