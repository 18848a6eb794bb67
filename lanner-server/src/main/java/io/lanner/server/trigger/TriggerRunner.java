package io.lanner.server.trigger;

import io.lanner.QueueManager;
import io.lanner.Triggers;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.embedded.Host;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a queue manager's triggers, and follows each change to them. */
public final class TriggerRunner implements AutoCloseable {
    private final System.Logger log = System.getLogger(TriggerRunner.class.getName());
    private final Host host;
    private final Map<String, String> environment;
    private final Thread thread = new Thread(this::run, "lanner-triggers");

    /** By folded name. A removed one stays until its actions have ended. */
    private final Map<String, RunningTrigger> running = new HashMap<>();

    private @Nullable QueueManager manager;
    private boolean closed;

    private TriggerRunner(Host host, Map<String, String> environment) {
        this.host = host;
        this.environment = environment;
    }

    /** The programs that it runs get that environment. */
    public static TriggerRunner start(Host host, Map<String, String> environment) {
        TriggerRunner runner = new TriggerRunner(host, environment);
        runner.thread.setDaemon(true);
        runner.thread.start();
        return runner;
    }

    private void run() {
        try {
            QueueManager connected = connect();
            while (connected != null) {
                List<Triggers.Stored> triggers = connected.triggers().list();
                follow(connected, triggers);
                connected.triggers().awaitChange(triggers);
            }
        } catch (MessageQueueException e) {
            log.log(
                    isClosed() ? Level.DEBUG : Level.ERROR,
                    "Changes to the triggers are no longer followed: " + e.getMessage());
        }
    }

    private synchronized @Nullable QueueManager connect() {
        manager = closed ? null : host.connect();
        return manager;
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private synchronized void follow(QueueManager connected, List<Triggers.Stored> triggers) {
        Set<Long> versions = triggers.stream().map(Triggers.Stored::version).collect(Collectors.toSet());
        running.values().stream()
                .filter(old -> !versions.contains(old.version()))
                .forEach(RunningTrigger::stop);
        running.values().removeIf(old -> !versions.contains(old.version()) && old.hasEnded());
        for (Triggers.Stored stored : closed ? List.<Triggers.Stored>of() : triggers) {
            running.compute(
                    Address.fold(stored.trigger().name()),
                    (name, old) -> old != null && old.version() == stored.version()
                            ? old
                            : new RunningTrigger(connected, stored, environment, old));
        }
    }

    /** Waits for the actions that are running. */
    @Override
    public synchronized void close() {
        closed = true;
        running.values().forEach(RunningTrigger::stop);
        running.values().forEach(RunningTrigger::join);
        if (manager != null) {
            manager.close();
        }
    }
}
