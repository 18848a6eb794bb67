package io.lanner.server.duty;

import io.lanner.Definitions;
import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.embedded.Host;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs all of a queue manager's triggers, or all its connectors, and follows each change to them. */
public final class Supervisor implements AutoCloseable {
    /** One as it is stored now. */
    public record Order(String name, long version, Supplier<Duty> duty) {}

    private record Running(long version, Duty duty) {}

    private final System.Logger log = System.getLogger(Supervisor.class.getName());
    private final Host host;
    private final String kind;
    private final Function<QueueManager, List<Order>> orders;

    /** By folded name. A removed one stays until its work has ended. */
    private final Map<String, Running> running = new HashMap<>();

    private @Nullable QueueManager manager;
    private boolean closed;

    private Supervisor(Host host, String kind, Function<QueueManager, List<Order>> orders) {
        this.host = host;
        this.kind = kind;
        this.orders = orders;
    }

    /** The kind is that of their {@link Definitions}. */
    public static Supervisor start(Host host, String kind, Function<QueueManager, List<Order>> orders) {
        Supervisor supervisor = new Supervisor(host, kind, orders);
        Thread thread = new Thread(supervisor::run, "lanner-" + kind + "s");
        thread.setDaemon(true);
        thread.start();
        return supervisor;
    }

    private void run() {
        try {
            QueueManager connected = connect();
            while (connected != null) {
                List<Order> stored = orders.apply(connected);
                follow(stored);
                new Definitions(connected, kind)
                        .awaitChange(stored.stream().mapToLong(Order::version).sum());
            }
        } catch (MessageQueueException e) {
            log.log(
                    isClosed() || host.inside().engine().stopped().isDone() ? Level.DEBUG : Level.ERROR,
                    "Changes to the " + kind + "s are no longer followed: " + e.getMessage());
        }
    }

    private synchronized @Nullable QueueManager connect() {
        manager = closed ? null : host.connect();
        return manager;
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private synchronized void follow(List<Order> stored) {
        Set<Long> versions = stored.stream().map(Order::version).collect(Collectors.toSet());
        running.values().stream()
                .filter(old -> !versions.contains(old.version()))
                .forEach(old -> old.duty().stop());
        running.values()
                .removeIf(old -> !versions.contains(old.version()) && old.duty().hasEnded());
        for (Order order : closed ? List.<Order>of() : stored) {
            running.compute(Address.fold(order.name()), (name, old) -> {
                if (old != null && old.version() == order.version()) {
                    return old;
                }
                Duty duty = order.duty().get();
                duty.start(old == null ? null : old.duty());
                return new Running(order.version(), duty);
            });
        }
    }

    /** Tells each to stop, and does not wait. */
    public synchronized void stop() {
        closed = true;
        running.values().forEach(each -> each.duty().stop());
    }

    /** Waits for the work that is under way. */
    @Override
    public synchronized void close() {
        stop();
        running.values().forEach(each -> each.duty().join());
        if (manager != null) {
            manager.close();
        }
    }
}
