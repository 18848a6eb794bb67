package io.lanner.cli.access;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.client.PemFiles;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Digests;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner user certificate}. */
public final class CertificateCommand extends Command {
    private final Argument<String> name = syntax.parameter("NAME", Trustees::checkUser, "The user.");
    private final Argument<Path> add =
            syntax.option("--add", "FILE", Values::path, "A certificate in PEM that signs it in from now on.");
    private final Argument<String> remove =
            syntax.option("--remove", "FINGERPRINT", "One that no longer does, as user list shows it.");
    private final Target target = new Target(syntax);

    public CertificateCommand() {
        syntax.exclusive(add, remove);
    }

    @Override
    protected List<String> details() {
        return List.of(
                "Only that very certificate counts, whoever has issued it, and only while it is in date. Of a chain it is the first.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        if (!add.isGiven() && !remove.isGiven()) {
            throw Failure.usage("give --add or --remove");
        }
        String fingerprint = add.isGiven() ? fingerprintOf(add.get()) : remove.get();
        try (Connection connection = target.open(shell)) {
            if (add.isGiven()) {
                connection.manager().users().addCertificate(name.get(), fingerprint);
            } else {
                connection.manager().users().removeCertificate(name.get(), fingerprint);
            }
            return report(
                    shell,
                    (add.isGiven() ? "added" : "removed") + " the certificate " + fingerprint + " of " + name.get(),
                    json -> json.writeStringProperty("name", name.get())
                            .writeStringProperty("fingerprint", fingerprint));
        }
    }

    private static String fingerprintOf(Path file) {
        try {
            return Digests.fingerprint(PemFiles.certificatesIn(file).get(0));
        } catch (IOException e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        }
    }
}
