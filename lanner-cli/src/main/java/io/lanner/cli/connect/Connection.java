package io.lanner.cli.connect;

import io.lanner.QueueManager;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;

/**
 * A command's hold on a queue manager.
 *
 * @param place its directory or URL
 * @param running false if none runs, so that the command has opened the directory itself and nothing can arrive
 */
public record Connection(QueueManager manager, String place, boolean running) implements AutoCloseable {
    /** For a command that would have to wait, where none runs. */
    public Failure cannotWait() {
        return new Failure("no queue manager is running in " + place
                + ", so there is nothing to wait for; start one with: lanner serve");
    }

    /** With none running, what is for other machines goes nowhere. */
    public void mentionUnforwarded(Shell shell) {
        long waiting = running ? 0 : manager.status().outgoing();
        if (waiting > 0) {
            shell.complain(Progress.count(waiting, "message") + " left to forward, and no queue manager is running in "
                    + place + "; start one with: lanner serve");
        }
    }

    @Override
    public void close() {
        manager.close();
    }
}
