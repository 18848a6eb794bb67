package io.lanner.cli.connect;

import io.lanner.ConnectOptions;
import io.lanner.QueueManager;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.client.LocalDialer;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.gateway.json.Values;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** The {@code --data}, {@code --url} and {@code --on} options, and the way from them to a queue manager. */
public final class Target {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final DataOption data;
    private final Argument<URI> url;
    private final Argument<String> machine;

    public Target(Syntax syntax) {
        data = new DataOption(syntax);
        url = syntax.option(
                "--url",
                "URL",
                Target::parseUrl,
                "Connect to lanner://host:port, with LANNER_USER and LANNER_PASSWORD.");
        machine =
                syntax.option("--on", "MACHINE", Values::notEmpty, "Have that member of the enterprise carry it out.");
        syntax.exclusive(data.argument, url);
    }

    /** Connects, or with none running, opens the data directory. */
    public Connection open(Shell shell) {
        return onward(open(shell, false));
    }

    /** The same, making the directory if there is none. */
    public Connection openOrCreate(Shell shell) {
        return onward(open(shell, !machine.isGiven()));
    }

    private Connection onward(Connection near) {
        return machine.isGiven() ? near.on(machine.get()) : near;
    }

    /** Empty if no queue manager runs in the directory. */
    public Optional<Connection> findRunning(Shell shell) {
        if (machine.isGiven()) {
            return Optional.of(open(shell));
        }
        Optional<URI> remote = url(shell);
        try {
            return Optional.of(remote.isPresent() ? dial(remote.get(), shell) : dial(data.directory(shell)));
        } catch (MessageQueueException e) {
            if (remote.isEmpty() && e.code() == ErrorCode.SERVICE_NOT_AVAILABLE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Connection open(Shell shell, boolean create) {
        Optional<URI> remote = url(shell);
        return remote.isPresent() ? dial(remote.get(), shell) : open(data.directory(shell), create);
    }

    /** For a command that works only with a directory. */
    public static Connection open(Path directory, boolean create) {
        long startNs = System.nanoTime();
        while (true) {
            MessageQueueException refusal;
            try {
                return dial(directory);
            } catch (MessageQueueException e) {
                if (Files.exists(directory.resolve(LocalDialer.REPLICAS_FILE))) {
                    throw e; // No command opens one replica by itself.
                }
                refusal = e; // Of any kind: after a crash the recorded port may belong to a stranger.
            }
            try {
                return Offline.open(directory, create);
            } catch (MessageQueueException e) {
                if (e.code() != ErrorCode.DATA_DIRECTORY_LOCKED) {
                    throw e;
                }
                if (refusal.code() != ErrorCode.SERVICE_NOT_AVAILABLE) {
                    throw refusal;
                }
                if (System.nanoTime() - startNs > PATIENCE.toNanos()) {
                    throw new Failure(
                            directory + " is held by a process that takes no connections, such as another"
                                    + " lanner command; let it finish, or share the directory through: lanner serve",
                            e);
                }
            }
            // Another short command will let go soon, or a starting server will begin to answer.
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private Optional<URI> url(Shell shell) {
        Optional<String> variable = shell.variable("LANNER_URL");
        if (url.isGiven() || data.argument.isGiven() || variable.isEmpty()) {
            return url.value();
        }
        try {
            return Optional.of(parseUrl(variable.get()));
        } catch (IllegalArgumentException e) {
            throw new Failure("LANNER_URL: " + e.getMessage(), e);
        }
    }

    private static Connection dial(Path directory) {
        return new Connection(QueueManager.connect(directory), directory.toString(), true);
    }

    private static Connection dial(URI url, Shell shell) {
        String user = shell.variable("LANNER_USER").orElse(Trustees.OWNER);
        String password = shell.variable("LANNER_PASSWORD")
                .or(() -> shell.variable("LANNER_KEYSTORE").map(file -> ""))
                .or(() -> shell.prompt().ask("Password for " + user + ": ", true))
                .orElse("");
        ConnectOptions options = ConnectOptions.from(shell.environment()).withCredential(user, password);
        return new Connection(QueueManager.connect(url, options), url.toString(), true);
    }

    private static URI parseUrl(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            // The text stays out of the message: it may hold a password.
            throw new IllegalArgumentException("a queue manager's URL is lanner://host:port", e);
        }
    }
}
