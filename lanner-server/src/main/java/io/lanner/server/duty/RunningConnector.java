package io.lanner.server.duty;

import io.lanner.QueueManager;
import io.lanner.connectors.Shift;
import io.lanner.connectors.Work;
import io.lanner.core.Texts;
import io.lanner.embedded.Host;
import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Connectors;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;

/** Starts a connector's work again after each failure, less and less often until it makes headway. */
public final class RunningConnector extends Duty implements Shift {
    private static final long FIRST_WAIT_MS = 250;
    private static final long LONGEST_WAIT_MS = 30_000;
    private static final int CAUSES = 4;

    private final QueueManager manager;
    private final Connectors connectors;
    private final Connectors.Stored stored;
    private final Supplier<Work.Premises> premises;
    private final String password;
    private volatile long waitMs = FIRST_WAIT_MS;

    private RunningConnector(QueueManager manager, Connectors.Stored stored, Supplier<Work.Premises> premises) {
        super("connector " + stored.connector().name(), stored.problem());
        this.manager = manager;
        this.connectors = new Connectors(manager);
        this.stored = stored;
        this.premises = premises;
        this.password = connectors.passwordOf(stored.connector());
    }

    public static Supervisor superviseAll(Host host, Supplier<Work.Premises> premises) {
        return Supervisor.start(
                host,
                "connector",
                manager -> new Connectors(manager)
                        .list().stream()
                                .map(stored -> new Supervisor.Order(
                                        stored.connector().name(),
                                        stored.version(),
                                        () -> new RunningConnector(manager, stored, premises)))
                                .toList());
    }

    @Override
    protected void run() throws InterruptedException {
        // If it has been changed since, the password may be that of another server.
        if (!connector().enabled() || connectors.list().stream().noneMatch(now -> now.version() == stored.version())) {
            return;
        }
        try (Work work = Work.of(this, premises.get())) {
            while (!attempt(work) && pause(Duration.ofMillis(waitMs))) {
                waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
            }
        } catch (IOException whileClosing) {
            report(explain(whileClosing));
        }
    }

    /** Says whether it has ended because it is to stop. */
    private boolean attempt(Work work) {
        try {
            work.run();
        } catch (Exception | LinkageError | VirtualMachineError e) {
            report(explain(e));
        }
        return isStopping();
    }

    /** Libraries put the reason in a cause, or only in a class's name. */
    private static String explain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(CAUSES)
                .filter(each -> !(each instanceof InvocationTargetException))
                .map(each -> each instanceof XAException xa
                        ? "XA error " + xa.errorCode
                        : each.getMessage() == null
                                        || each instanceof LinkageError
                                        || each instanceof ClassNotFoundException
                                ? each.toString()
                                : each.getMessage().strip())
                .distinct()
                .collect(Collectors.joining(": "));
    }

    @Override
    public void report(String problem) {
        if (problem.isEmpty()) {
            waitMs = FIRST_WAIT_MS;
        }
        super.report(
                problem.isEmpty()
                        ? ""
                        : Texts.shown(password.isEmpty() ? problem : problem.replace(password, "(the password)")));
    }

    @Override
    protected void store(String problem) {
        connectors
                .definitions()
                .report(connector().name(), stored.version(), connector().encode(), problem);
    }

    @Override
    public Connector connector() {
        return stored.connector();
    }

    @Override
    public QueueManager manager() {
        return manager;
    }

    @Override
    public String password() {
        return password;
    }
}
