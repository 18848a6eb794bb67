package io.lanner.cli.trigger;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.trigger.Action;
import io.lanner.trigger.Condition;
import io.lanner.trigger.Rule;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The options that make one rule. */
final class RuleOptions {
    private final Argument<Condition> when;
    private final Argument<Action> webhook;
    private final Argument<String> exec;

    RuleOptions(Syntax syntax) {
        when = syntax.repeatable(
                "--when",
                "CONDITION",
                Condition::parse,
                "Only for messages that meet it, such as 'label contains refund' or 'priority >= 5'. May be repeated.");
        webhook = syntax.option(
                "--webhook", "URL", text -> new Action.Webhook(URI.create(text)), "Post each message there.");
        exec = syntax.remainder(
                "--exec", "COMMAND...", "Run a program for each message. Takes the rest of the line, so put it last.");
        syntax.exclusive(webhook, exec);
    }

    Rule rule() {
        if (webhook.isGiven()) {
            return new Rule(when.values(), webhook.get());
        }
        if (!exec.isGiven()) {
            throw Failure.usage("a rule needs an action; give --exec or --webhook");
        }
        List<String> command = new ArrayList<>(exec.values());
        Path program = Path.of(command.get(0));
        if (program.getParent() != null) {
            command.set(0, program.toAbsolutePath().normalize().toString()); // The server's directory is another.
        }
        return new Rule(when.values(), new Action.Run(command));
    }
}
