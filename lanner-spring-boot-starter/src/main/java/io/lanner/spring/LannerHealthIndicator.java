package io.lanner.spring;

import io.lanner.QueueManager;
import io.lanner.core.ManagerStatus;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Down while the queue manager gives no answer in time, its disk is full, or a listener has stopped without being told to. */
public final class LannerHealthIndicator implements HealthIndicator {
    private final Probe<ManagerStatus> status;
    private final LannerListeners listeners;

    public LannerHealthIndicator(QueueManager manager, LannerListeners listeners, Duration timeout) {
        this(manager::status, listeners, timeout);
    }

    LannerHealthIndicator(Supplier<ManagerStatus> status, LannerListeners listeners, Duration timeout) {
        this.status = new Probe<>(status, timeout, Duration.ZERO);
        this.listeners = listeners;
    }

    @Override
    public Health health() {
        Health.Builder health = Health.up();
        Probe.Answer<ManagerStatus> answer = status.ask();
        answer.value()
                .ifPresentOrElse(
                        found -> describe(found, health), () -> health.down().withDetail("error", answer.failure()));

        Map<String, String> states = new LinkedHashMap<>();
        for (BeanListener listener : listeners.all()) {
            Optional<String> failure = listener.failure();
            if (failure.isPresent()) {
                health.down();
            }
            states.put(listener.name(), failure.orElse(listener.isRunning() ? "running" : "not started"));
        }
        return health.withDetail("listeners", states).build();
    }

    private static void describe(ManagerStatus status, Health.Builder health) {
        health.withDetail("name", status.name()).withDetail("freeBytes", status.freeBytes());
        if (status.diskFull()) {
            health.down().withDetail("error", "the queue manager's disk is full, so sends are refused");
        }
    }
}
