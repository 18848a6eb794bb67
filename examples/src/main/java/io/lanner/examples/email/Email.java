package io.lanner.examples.email;

import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import io.lanner.examples.Scratch;
import java.nio.file.Path;
import java.util.List;

/** The command line: a trial on two temporary machines, or one person's mail on a queue manager that is running. */
public final class Email {
    private static final int DONE = 0;
    private static final int FAILED = 1;
    private static final int USAGE = 2;

    private Email() {}

    /** Returns the exit status. */
    public static int run(List<String> args) throws Exception {
        return run(args, Terminal.system());
    }

    static int run(List<String> args, Terminal terminal) throws Exception {
        if (args.size() > 2 || (!args.isEmpty() && !Mailbox.isName(args.get(0)))) {
            terminal.say("Usage: email                  a trial on two temporary machines");
            terminal.say("       email NAME [DATA_DIR]  your mail, on a queue manager that is running");
            terminal.say(Mailbox.NAME_RULE);
            return USAGE;
        }
        try {
            if (args.isEmpty()) {
                try (Scratch scratch = Scratch.create();
                        Trial trial = new Trial(scratch.directory(), terminal)) {
                    trial.run();
                }
            } else {
                try (QueueManager manager =
                        args.size() == 1 ? QueueManager.connect() : QueueManager.connect(Path.of(args.get(1)))) {
                    new Shell(manager, args.get(0), terminal).run();
                }
            }
            return DONE;
        } catch (MessageQueueException e) {
            terminal.say("email: " + e.getMessage());
            return FAILED;
        }
    }
}
