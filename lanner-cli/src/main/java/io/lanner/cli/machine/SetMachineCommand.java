package io.lanner.cli.machine;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code lanner machine set}. */
public final class SetMachineCommand extends Command {
    private final Argument<String> name = syntax.parameter("NAME", Values::notEmpty, "The machine.");
    private final Argument<String> site =
            syntax.option("--site", "SITE", SetMachineCommand::orNone, "Put it in that site, or in none.");
    private final Argument<Boolean> router =
            syntax.flag("--router", "Have it relay for its site, and hold messages for machines that are away.");
    private final Argument<Boolean> noRouter = syntax.flag("--no-router", "End that.");
    private final Argument<String> reportQueue = syntax.option(
            "--report-queue",
            "PATH",
            SetMachineCommand::orNone,
            "Where the ways of its traced messages are reported, or none.");
    private final Target target = new Target(syntax);

    public SetMachineCommand() {
        syntax.exclusive(router, noRouter);
    }

    @Override
    protected List<String> details() {
        return List.of(
                "It holds on every machine as soon as that hears of it, with no restart.",
                "",
                "  lanner machine set london-1 --site London --router");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Optional<Boolean> relays = router.value().or(() -> noRouter.value().map(given -> false));
        if (!site.isGiven() && relays.isEmpty() && !reportQueue.isGiven()) {
            throw Failure.usage("there is nothing to set; see lanner machine set --help");
        }
        try (Connection connection = target.open(shell)) {
            connection.manager().machines().set(name.get(), site.value(), relays, reportQueue.value());
            return report(shell, "changed " + name.get(), json -> json.writeStringProperty("name", name.get()));
        }
    }

    private static String orNone(String text) {
        return Values.notEmpty(text).equalsIgnoreCase("none") ? "" : text;
    }
}
