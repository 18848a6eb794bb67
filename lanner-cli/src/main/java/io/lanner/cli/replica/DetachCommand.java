package io.lanner.cli.replica;

import io.lanner.cli.connect.DataOption;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cluster.Detachment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner replica detach}. */
public final class DetachCommand extends Command {
    private final Argument<Boolean> sure =
            syntax.flag("--others-are-gone", "Say that no other replica will run again with its data.");
    private final DataOption data = new DataOption(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "The replica has to be stopped. It keeps all that it had. If it was behind when the others were lost, what they alone had is missing.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        if (!sure.isGiven()) {
            throw Failure.usage(
                    "beside its replicas it would deliver the same messages again; stop them for good, and add --others-are-gone");
        }
        Path directory = data.directory(shell);
        Detachment.detach(directory);
        return report(
                shell,
                directory + " is a lone queue manager; start it without --replicas",
                json -> json.writeStringProperty("detached", directory.toString()));
    }
}
