package io.lanner.cli.completion;

import io.lanner.cli.syntax.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** {@code lanner completion}. */
public final class CompletionCommands {
    private CompletionCommands() {}

    public static Entry of(Supplier<Entry> root) {
        List<Entry> entries = new ArrayList<>();
        for (Dialect dialect : Dialect.values()) {
            String shell = dialect.name().toLowerCase(Locale.ROOT);
            entries.add(new Entry.Single(
                    shell, "Print the script for " + shell + ".", () -> new ScriptCommand(dialect, root.get())));
        }
        entries.add(new Entry.Single("queues", "Print the queues' names, for those scripts.", QueueNamesCommand::new));
        return new Entry.Group("completion", "Have a shell complete commands, options and queues.", "", entries);
    }
}
