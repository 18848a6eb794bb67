package io.lanner.cli.completion;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Entry;
import java.io.IOException;
import java.util.List;

/** {@code lanner completion bash} and its like. */
final class ScriptCommand extends Command {
    private final Dialect dialect;
    private final Entry root;

    ScriptCommand(Dialect dialect, Entry root) {
        this.dialect = dialect;
        this.root = root;
    }

    @Override
    protected List<String> details() {
        return List.of("Put this in the shell's start-up file:", "", "  " + dialect.loading);
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        return reportDocument(shell, "script", dialect.script(root));
    }
}
