package io.lanner.cli.outgoing;

import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Table;
import io.lanner.core.ByteSizes;
import io.lanner.core.OutgoingInfo;
import io.lanner.gateway.json.OutgoingJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** How an outgoing queue is shown. */
public final class OutgoingViews {
    private OutgoingViews() {}

    /** All that is wrong with it, in one line; empty if nothing is. */
    public static String trouble(OutgoingInfo queue) {
        List<String> parts = new ArrayList<>();
        queue.delay()
                .ifPresent(delay -> parts.add(delay.reason() + " (since " + time(delay.since())
                        + delay.nextAttempt()
                                .map(next -> ", next attempt " + time(next))
                                .orElse("") + ")"));
        queue.loss()
                .ifPresent(loss -> parts.add("its destination has LOST at least "
                        + Progress.count(loss.count(), "message") + " that it had confirmed, sent "
                        + loss.after().map(after -> "from " + after + " ").orElse("") + "up to " + loss.until()
                        + "; send them again, then clear this with: lanner outgoing resume"));
        return String.join("; also, ", parts);
    }

    static Table table(List<OutgoingInfo> queues) {
        Table table = new Table().row("PATH", "STATE", "MESSAGES", "SIZE", "OLDEST", "NOTE");
        for (OutgoingInfo queue : queues) {
            String redirect = queue.destination().equals(queue.path()) ? "" : " -> " + queue.destination();
            table.row(
                    queue.path() + redirect,
                    OutgoingJson.state(queue),
                    queue.count(),
                    ByteSizes.format(queue.bytes()),
                    queue.oldest().map(OutgoingViews::time).orElse(""),
                    trouble(queue));
        }
        return table;
    }

    private static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
