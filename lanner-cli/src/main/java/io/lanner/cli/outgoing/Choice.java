package io.lanner.cli.outgoing;

import io.lanner.QueueManager;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.address.Address;
import io.lanner.core.address.Relocation;
import java.util.List;

/** An argument that names one outgoing queue by its address, or all those for a machine by its bare name. */
final class Choice {
    private final Argument<String> text;

    Choice(Syntax syntax, String label) {
        text = syntax.parameter(
                label, Choice::check, "A machine, for all its queues; or one, such as warehouse/private$/picks.");
    }

    private static String check(String text) {
        return isMachine(text) ? text : Address.parse(text).toString();
    }

    static boolean isMachine(String text) {
        return text.indexOf('/') < 0 && text.indexOf('\\') < 0;
    }

    List<String> paths(QueueManager manager) {
        if (!isMachine(text.get())) {
            return List.of(text.get());
        }
        List<String> paths = manager.outgoing().list().stream()
                .map(OutgoingInfo::path)
                .filter(path -> String.valueOf(Relocation.machineOf(Address.parse(path)))
                        .equalsIgnoreCase(text.get()))
                .toList();
        if (paths.isEmpty()) {
            throw new Failure(
                    "there is no outgoing queue for " + text.get() + "; see the names with: lanner outgoing list");
        }
        return paths;
    }
}
