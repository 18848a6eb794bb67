package io.lanner.examples.email;

import io.lanner.Message;
import io.lanner.MessageQueue;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;

/** Shows a mailbox's messages by number. Only deleting receives one; all else peeks. For the prompt's thread. */
final class Inbox {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm").withZone(ZoneId.systemDefault());

    private final MessageQueue queue;
    private final Terminal terminal;

    // A number is never used again in a session, so "delete 1" twice cannot take a second mail.
    private final Map<Long, Integer> numbers = new HashMap<>();
    private final Map<String, Long> lookupIds = new HashMap<>();

    Inbox(MessageQueue queue, Terminal terminal) {
        this.queue = queue;
        this.terminal = terminal;
    }

    void list() {
        boolean empty = true;
        for (Message message : queue) {
            empty = false;
            terminal.say(
                    "%3d  %s  %s".formatted(number(message), TIME.format(message.sentTime()), Mail.summary(message)));
        }
        if (empty) {
            terminal.say("No mail.");
        }
    }

    void read(String number) {
        Mail mail = mail(number);
        terminal.say("From:    " + mail.from());
        terminal.say("To:      " + mail.to());
        terminal.say("Sent:    " + TIME.format(mail.sent()));
        terminal.say("Subject: " + mail.subject());
        terminal.quote(mail.body());
    }

    Mail mail(String number) {
        Message message = queue.peekByLookupId(lookupId(number)).orElseThrow(() -> missing(number));
        return Mail.decode(message)
                .orElseThrow(() -> new Refusal("Message " + number + " is not mail. You can only delete it."));
    }

    void delete(String number) {
        queue.receiveByLookupId(lookupId(number))
                .orElseThrow(() -> missing(number))
                .releaseBody();
        terminal.say("Deleted " + number + ".");
    }

    private int number(Message message) {
        int number = numbers.computeIfAbsent(message.lookupId(), id -> numbers.size() + 1);
        lookupIds.put(Integer.toString(number), message.lookupId());
        return number;
    }

    private long lookupId(String number) {
        if (!number.matches("[0-9]+")) {
            throw new Refusal("Give one number from the inbox.");
        }
        if (!lookupIds.containsKey(number)) {
            // It may have arrived since the last listing.
            for (Message message : queue) {
                number(message);
                message.releaseBody();
            }
        }
        Long lookupId = lookupIds.get(number);
        if (lookupId == null) {
            throw missing(number);
        }
        return lookupId;
    }

    private static Refusal missing(String number) {
        return new Refusal("There is no message " + number + ". Type inbox to see the numbers.");
    }
}
