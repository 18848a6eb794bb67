package io.lanner.cli;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.outgoing.OutgoingViews;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.core.ByteSizes;
import io.lanner.core.ErrorCode;
import io.lanner.core.ManagerStatus;
import io.lanner.core.MessageQueueException;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.ReplicaInfo;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.StatusJson;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** {@code lanner status}. */
final class StatusCommand extends Command {
    private static final int STUCK_SHOWN = 10;

    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("With none running it reads the directory, says so, and still exits 0.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            ManagerStatus status = connection.manager().status();
            if (wantsJson()) {
                JsonLines.write(
                        shell.out(), json -> StatusJson.write(status, connection.place(), connection.running(), json));
            } else {
                Table table = table(status, connection);
                status.replicas().forEach(replica -> table.row("replica", describe(replica)));
                if (status.stuckQueues() > 0) {
                    outgoing(connection).stream()
                            .filter(OutgoingInfo::isStuck)
                            .limit(STUCK_SHOWN)
                            .forEach(queue -> table.row("stuck", queue.path() + ": " + OutgoingViews.trouble(queue)));
                }
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }

    private static String describe(ReplicaInfo replica) {
        return replica.address() + " " + replica.state().word()
                + (replica.lag() == 0 ? "" : ", " + Progress.count(replica.lag(), "commit") + " behind")
                + (replica.clientAddress().isEmpty() ? "" : ", clients at " + replica.clientAddress())
                + (replica.note().isEmpty() ? "" : " (" + replica.note() + ")");
    }

    /** Any user may see the status, and only a monitor the outgoing queues. */
    private static List<OutgoingInfo> outgoing(Connection connection) {
        try {
            return connection.manager().outgoing().list();
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.ACCESS_DENIED) {
                return List.of();
            }
            throw e;
        }
    }

    private static Table table(ManagerStatus status, Connection connection) {
        String state = connection.running()
                ? "running since " + status.startTime().truncatedTo(ChronoUnit.SECONDS) + ", "
                        + Progress.count(status.connections(), "connection")
                : "not running; start it with: lanner serve";
        String disk = ByteSizes.format(status.diskBytes()) + " used, " + ByteSizes.format(status.freeBytes()) + " free";
        return new Table()
                .row("name", status.name())
                .row("id", status.id())
                .row("location", connection.place())
                .row("state", state)
                .row("queues", status.queues())
                .row("messages", status.messages() + " (" + ByteSizes.format(status.bytes()) + ")")
                .row("disk", status.diskFull() ? disk + "; FULL, so sends are refused" : disk)
                .row(
                        "dead letters",
                        status.deadLetters() == 0
                                ? "0"
                                : status.deadLetters()
                                        + "; see: lanner peek ./deadletter$ --json, and ./xactdeadletter$")
                .row(
                        "outgoing",
                        status.outgoing()
                                + (status.stuckQueues() == 0
                                        ? ""
                                        : ", with " + Progress.count(status.stuckQueues(), "stuck queue")
                                                + "; see: lanner outgoing list"));
    }
}
