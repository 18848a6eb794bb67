package io.lanner.cli.trigger;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.MessageQueueException;
import io.lanner.gateway.json.Values;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** {@code lanner trigger add}. */
public final class AddTriggerCommand extends Command {
    private final Argument<String> name =
            syntax.parameter("NAME", Function.identity(), "A name for the trigger, such as ship-orders.");
    private final Argument<String> path = syntax.queuePath();
    private final Argument<Boolean> peek = syntax.flag("--peek", "Leave the messages in the queue.");
    private final Argument<Boolean> transactional = syntax.flag("--transactional", "Receive, and never in parallel.");
    private final Argument<Integer> parallel = syntax.option(
            "--parallel", "N", AddTriggerCommand::number, "Work on N messages at once, in any order. Default: 1.");
    private final Argument<Integer> retries = syntax.option(
            "--retries",
            "N",
            AddTriggerCommand::number,
            "Try a failed message again N times, then move it to ;poison. Default: 5.");
    private final Argument<Boolean> halt =
            syntax.flag("--halt", "Stop at such a message instead, until: lanner trigger enable");
    private final Argument<Duration> timeout =
            syntax.option("--timeout", "DURATION", Values::duration, "How long an action may take. Default: 1m.");
    private final RuleOptions rule = new RuleOptions(syntax);
    private final Target target = new Target(syntax);

    public AddTriggerCommand() {
        syntax.exclusive(peek, transactional);
    }

    private static int number(String text) {
        return (int) Values.number(text, 0, Integer.MAX_VALUE);
    }

    @Override
    protected List<String> details() {
        return List.of(
                "'lanner serve' runs it. A message is removed when its actions have succeeded; one that meets no rule stays. A program gets the body on standard input and the properties in LANNER_* variables.",
                "",
                "  lanner trigger add ship orders --exec /opt/shop/ship-order",
                "  lanner trigger add alert orders --peek --when 'priority >= 6' --webhook https://ops.example/hook");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Trigger trigger = define();
        try (Connection connection = target.open(shell)) {
            connection.manager().triggers().add(trigger);
            return report(
                    shell,
                    "added " + trigger.name() + (connection.running() ? "" : "; it runs once you start: lanner serve"),
                    json -> json.writeStringProperty("name", trigger.name()));
        }
    }

    private Trigger define() {
        try {
            Trigger plain = Trigger.of(name.get(), path.get(), rule.rule());
            return plain.withProcessing(
                            peek.isGiven()
                                    ? Trigger.Processing.PEEK
                                    : transactional.isGiven() ? Trigger.Processing.TRANSACTIONAL : plain.processing())
                    .withParallel(parallel.value().orElse(plain.parallel()))
                    .withRetries(retries.value().orElse(plain.retries()))
                    .withHalt(halt.isGiven())
                    .withTimeout(timeout.value().orElse(plain.timeout()));
        } catch (MessageQueueException e) {
            throw Failure.usage(e.getMessage());
        }
    }
}
