package io.lanner.cli.console;

import io.lanner.QueueManager;
import io.lanner.cli.connect.DataOption;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.client.Endpoints;
import io.lanner.client.LocalDialer;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.gateway.SignInLinks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner console}. */
public final class ConsoleCommand extends Command {
    private final DataOption data = new DataOption(syntax);
    private final Argument<Boolean> noOpen = syntax.flag("--no-open", "Only print the link.");

    @Override
    protected List<String> details() {
        return List.of(
                "The link signs one browser in as the owner, within five minutes. Anybody else signs in at the same address, with a password or a token. BROWSER names the program that opens it.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Path directory = data.directory(shell);
        try {
            QueueManager.connect(directory).close(); // After a crash the recorded port may be a stranger's.
        } catch (MessageQueueException e) {
            throw e.code() != ErrorCode.SERVICE_NOT_AVAILABLE
                    ? e
                    : new Failure("no queue manager is running in " + directory + "; start one with: lanner serve", e);
        }
        URI console = Endpoints.httpUrl(directory)
                .orElseThrow(() -> new Failure("the queue manager in " + directory
                        + " has no HTTP port; the console needs lanner serve, without --http-port none"));
        String link =
                console + "#link=" + SignInLinks.make(LocalDialer.readToken(directory), System.currentTimeMillis());
        report(shell, link, json -> json.writeStringProperty("url", link));
        if (!noOpen.isGiven()) {
            Browser.open(link, shell);
        }
        return Exit.DONE;
    }
}
