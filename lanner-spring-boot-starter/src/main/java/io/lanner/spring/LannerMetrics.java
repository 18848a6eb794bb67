package io.lanner.spring;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.ManagerStatus;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Meters for the queue manager, for each listener, and for the queues that are named or listened to. No tag comes from a message or
 * from a queue that is made later, so their number is fixed at start. A gauge that cannot be read is NaN.
 */
public final class LannerMetrics implements MeterBinder {
    /** One reading serves all the gauges of a scrape. */
    private static final Duration SHELF_LIFE = Duration.ofSeconds(1);

    private record Depth(QueueInfo info, long poisoned) {}

    private final LannerListeners listeners;
    private final List<MessageQueue> named;
    private final Map<String, MessageQueue> measured = new ConcurrentHashMap<>();
    private final Probe<ManagerStatus> status;
    private final Probe<Map<String, Depth>> depths;

    public LannerMetrics(QueueManager manager, LannerListeners listeners, List<String> queues, Duration timeout) {
        this.listeners = listeners;
        this.named = queues.stream().map(manager::queue).toList();
        this.status = new Probe<>(manager::status, timeout, SHELF_LIFE);
        this.depths = new Probe<>(this::readDepths, timeout, SHELF_LIFE);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        managerGauge(registry, "lanner.messages", "Messages in all queues", ManagerStatus::messages);
        managerGauge(registry, "lanner.bytes", "Bytes of all messages", ManagerStatus::bytes);
        managerGauge(registry, "lanner.outgoing", "Messages that wait for other machines", ManagerStatus::outgoing);
        managerGauge(registry, "lanner.dead.letters", "Messages in the dead-letter queues", ManagerStatus::deadLetters);
        managerGauge(
                registry, "lanner.disk.free.bytes", "Bytes left on the queue manager's disk", ManagerStatus::freeBytes);
        named.forEach(queue -> bindQueue(registry, queue));
        listeners.visit(listener -> {
            bindQueue(registry, listener.queue());
            bindListener(registry, listener);
        });
    }

    private void bindQueue(MeterRegistry registry, MessageQueue queue) {
        String path = queue.path();
        measured.putIfAbsent(path, queue);
        if (registry.find("lanner.queue.messages").tag("queue", path).gauge() != null) {
            return; // Micrometer warns of a gauge that is registered twice.
        }
        queueGauge(
                registry,
                "lanner.queue.messages",
                "Messages, with those of subqueues",
                path,
                depth -> depth.info().count());
        queueGauge(
                registry,
                "lanner.queue.bytes",
                "Bytes of the messages",
                path,
                depth -> depth.info().bytes());
        queueGauge(
                registry,
                "lanner.queue.locked",
                "Messages that receivers hold",
                path,
                depth -> depth.info().locked());
        queueGauge(
                registry,
                "lanner.queue.scheduled",
                "Messages that wait out a delay",
                path,
                depth -> depth.info().scheduled());
        queueGauge(registry, "lanner.queue.poisoned", "Messages in the poison subqueue", path, Depth::poisoned);
    }

    private static void bindListener(MeterRegistry registry, BeanListener listener) {
        Tags tags =
                Tags.of("listener", listener.name(), "queue", listener.queue().path());
        Gauge.builder("lanner.listener.running", () -> listener.isRunning() ? 1 : 0)
                .description("Whether the listener takes messages")
                .tags(tags)
                .register(registry);
        Counter consumed = Counter.builder("lanner.listener.messages")
                .description("Messages consumed")
                .tags(tags)
                .register(registry);
        Timer successes = callTimer(registry, tags.and("outcome", "success"));
        Timer failures = callTimer(registry, tags.and("outcome", "failure"));
        listener.observe((messages, elapsedNs, committed) -> {
            (committed ? successes : failures).record(Duration.ofNanos(elapsedNs));
            consumed.increment(committed ? messages : 0);
        });
    }

    private static Timer callTimer(MeterRegistry registry, Tags tags) {
        return Timer.builder("lanner.listener.calls")
                .description("Calls of the method, with their commits")
                .tags(tags)
                .register(registry);
    }

    private void managerGauge(
            MeterRegistry registry, String name, String description, ToLongFunction<ManagerStatus> figure) {
        Gauge.builder(name, () -> orNaN(status.ask().value(), figure))
                .description(description)
                .register(registry);
    }

    private void queueGauge(
            MeterRegistry registry, String name, String description, String path, ToLongFunction<Depth> figure) {
        Gauge.builder(name, () -> orNaN(depths.ask().value().map(all -> all.get(path)), figure))
                .description(description)
                .tag("queue", path)
                .register(registry);
    }

    private static <T> double orNaN(Optional<T> reading, ToLongFunction<T> figure) {
        return reading.isPresent() ? (double) figure.applyAsLong(reading.get()) : Double.NaN;
    }

    private Map<String, Depth> readDepths() {
        Map<String, Depth> read = new HashMap<>();
        measured.forEach((path, queue) -> infoOf(() -> queue).ifPresent(info -> {
            long poisoned =
                    infoOf(() -> queue.subqueue("poison")).map(QueueInfo::count).orElse(0L);
            read.put(path, new Depth(info, poisoned));
        }));
        return read;
    }

    /** Empty for a queue that is gone or on a machine out of reach, which must not hide the others; and for a subqueue's subqueue. */
    private static Optional<QueueInfo> infoOf(Supplier<MessageQueue> queue) {
        try {
            return Optional.of(queue.get().info());
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.SERVICE_NOT_AVAILABLE) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
