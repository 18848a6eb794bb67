package io.lanner.cli.connect;

import io.lanner.QueueManager;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import java.util.Optional;

/**
 * A command's hold on a queue manager.
 *
 * @param place its directory or URL
 * @param running false if none runs, so that the command has opened the directory itself and nothing can arrive
 * @param through what the manager is reached through, if that is another machine's
 */
public record Connection(QueueManager manager, String place, boolean running, Optional<Connection> through)
        implements AutoCloseable {
    public Connection(QueueManager manager, String place, boolean running) {
        this(manager, place, running, Optional.empty());
    }

    /** Closing the result closes this too, as does a failure. */
    Connection on(String machine) {
        try {
            return new Connection(manager.on(machine), machine, true, Optional.of(this));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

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
        try {
            manager.close();
        } finally {
            through.ifPresent(Connection::close);
        }
    }
}
