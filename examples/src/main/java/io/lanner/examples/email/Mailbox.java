package io.lanner.examples.email;

import static java.util.stream.Collectors.joining;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.core.directory.PublicQueueInfo;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A person's public queue on their own machine, and the sending of mail in their name. */
record Mailbox(QueueManager manager, String name, MessageQueue queue) {
    static final String NAME_RULE = "A name has up to 32 letters, digits, - _ or . and starts with a letter.";
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{M}\\p{N}._-]{0,31}");

    static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** Makes the queue at the first login. The queue manager then lists it in the directory by itself. */
    static Mailbox open(QueueManager manager, String login) {
        // ensureQueue would refuse a label that differs in letter case from the first login's.
        String name = login.toLowerCase(Locale.ROOT);
        // A transactional queue ignores priorities, so nothing jumps ahead of older mail.
        QueueOptions options = QueueOptions.transactional().withLabel(name).withCategory(AddressBook.CATEGORY);
        return new Mailbox(manager, name, manager.ensureQueue("./" + name, options));
    }

    /** Returns the recipients' addresses, once the mail is on this machine's disk for all of them. */
    String send(Draft draft, AddressBook book) {
        List<PublicQueueInfo> recipients =
                draft.to().stream().map(book::find).distinct().toList();
        if (recipients.isEmpty() || recipients.size() > Draft.RECIPIENTS) {
            throw new Refusal("A mail goes to between 1 and " + Draft.RECIPIENTS + " people.");
        }
        String to = recipients.stream().map(AddressBook::addressOf).collect(joining(", "));
        Message message = Mail.encode(name, to, draft);
        // All or none, so that trying again after a refusal gives nobody a second copy.
        manager.inTransaction(tx -> {
            for (PublicQueueInfo recipient : recipients) {
                manager.queue(recipient.formatName()).send(message, tx);
            }
        });
        return to;
    }
}
