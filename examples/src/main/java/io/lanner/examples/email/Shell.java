package io.lanner.examples.email;

import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import io.lanner.core.directory.PublicQueueInfo;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** One person's prompt: reads commands and runs them, until quit or the end of input. */
final class Shell {
    private record Command(String arguments, String help, Consumer<String> action) {}

    private final Map<String, Command> commands = new LinkedHashMap<>();
    private final Terminal terminal;
    private final Mailbox mailbox;
    private final AddressBook book;
    private final Inbox inbox;
    private final Composer composer;
    private final String address;
    private boolean stopped;

    Shell(QueueManager manager, String login, Terminal terminal) {
        this.terminal = terminal;
        mailbox = Mailbox.open(manager, login);
        book = new AddressBook(manager.directory());
        inbox = new Inbox(mailbox.queue(), terminal);
        composer = new Composer(mailbox, book, terminal);
        address = mailbox.name() + "@" + manager.status().name();

        add("who", "", "list the people in the directory", none -> who());
        add("inbox", "", "list your mail", none -> inbox.list());
        add("read", "N", "show a mail, which stays in the inbox", inbox::read);
        add("write", "NAMES", "write to one or several people, as NAME or NAME@MACHINE", composer::write);
        add("reply", "N", "answer a mail's sender", number -> composer.reply(inbox.mail(number)));
        add("delete", "N", "remove a mail for good", inbox::delete);
        add("send", "[NAMES]", "try again with a draft that was not sent", composer::send);
        add("discard", "", "drop that draft", none -> composer.discard());
        add("help", "", "show this", none -> help());
        add("quit", "", "leave, as the end of input does", none -> stop());
    }

    void add(String word, String arguments, String help, Consumer<String> action) {
        commands.put(word, new Command(arguments, help, action));
    }

    void stop() {
        stopped = true;
    }

    @SuppressWarnings("try") // The doorbell works by being open.
    void run() {
        // It starts before the listing, so that no mail falls between the two.
        try (Doorbell doorbell = new Doorbell(mailbox.queue(), terminal)) {
            terminal.say("You are " + address + ". Type help for the commands.");
            inbox.list();
            while (!stopped) {
                String line = terminal.askCommand(address + "> ");
                if (line == null) {
                    stop();
                } else if (!line.isBlank()) {
                    execute(line.strip().split("\\s+", 2));
                }
            }
        } finally {
            terminal.forgetNotices();
            composer.showUnsent();
        }
    }

    private void execute(String[] words) {
        Command command = commands.get(words[0].toLowerCase(Locale.ROOT));
        if (command == null) {
            terminal.say("There is no command " + words[0] + ". Type help.");
            return;
        }
        try {
            command.action().accept(words.length > 1 ? words[1] : "");
        } catch (Refusal | MessageQueueException e) {
            terminal.say(String.valueOf(e.getMessage()));
        }
    }

    private void who() {
        for (PublicQueueInfo person : book.everyone()) {
            terminal.say("  %-16s %s".formatted(person.label(), AddressBook.addressOf(person)));
        }
    }

    private void help() {
        commands.forEach((word, command) ->
                terminal.say("  %-14s %s".formatted(word + " " + command.arguments(), command.help())));
        terminal.say(Draft.LIMITS);
    }
}
