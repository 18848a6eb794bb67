package io.lanner.cli.syntax;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.gateway.json.JsonLines;
import java.io.IOException;
import java.util.List;

/** One run of one command. It declares its arguments in fields, and can read them once {@link #run} is called. */
public abstract class Command {
    protected final Syntax syntax = new Syntax();

    private final Argument<Boolean> json = syntax.flag("--json", "Print one JSON value a line.");

    /** What {@code --help} says below the command's summary: paragraphs, and examples that start with spaces. */
    protected abstract List<String> details();

    /** An {@link IOException} is reported as a failure to read or write. */
    protected abstract Exit run(Shell shell) throws IOException;

    protected final boolean wantsJson() {
        return json.isGiven();
    }

    /** Prints the outcome in the form that was asked for. */
    protected final Exit report(Shell shell, String text, JsonLines.Content content) throws IOException {
        if (wantsJson()) {
            JsonLines.write(shell.out(), content);
            shell.out().flush();
        } else {
            shell.out().line(Table.printable(text));
        }
        return Exit.DONE;
    }

    /** Prints text of several lines as it is, or as that property. It must have been quoted for its own language. */
    protected final Exit reportDocument(Shell shell, String property, String text) throws IOException {
        if (wantsJson()) {
            return report(shell, "", content -> content.writeStringProperty(property, text));
        }
        shell.out().line(text.stripTrailing());
        return Exit.DONE;
    }
}
