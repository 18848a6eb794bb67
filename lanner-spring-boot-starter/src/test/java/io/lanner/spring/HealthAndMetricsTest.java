package io.lanner.spring;

import static io.lanner.spring.Applications.bodies;
import static io.lanner.spring.Applications.connectedTo;
import static io.lanner.spring.Applications.embeddedIn;
import static io.lanner.spring.Applications.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.core.ManagerStatus;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.ApplicationContext;
import org.springframework.util.Assert;

class HealthAndMetricsTest {
    private static final String PATIENT = "lanner.probe-timeout=20s";

    @TempDir
    Path directory;

    static class Checker {
        @LannerListener(queue = "in", attempts = "2", backOff = "1ms", halt = "${halt:false}")
        void take(String text) {
            Assert.isTrue(!text.equals("bad"), "a bad one");
        }
    }

    @Test
    void aListenerThatHaltsTakesHealthDownUntilItIsStartedAgain() {
        embeddedIn(directory)
                .withPropertyValues(PATIENT, "halt=true")
                .withBean("checker", Checker.class)
                .run(context -> {
                    QueueManager manager = context.getBean(QueueManager.class);
                    assertThat(health(context).getStatus()).isEqualTo(Status.UP);

                    manager.queue("in").send("bad");

                    eventually(() -> assertThat(health(context).getDetails().toString())
                            .contains("checker.take=LISTENER_HALTED", "a bad one"));
                    assertThat(health(context).getStatus()).isEqualTo(Status.DOWN);
                    assertThat(gauge(context, "lanner.listener.running")).isZero();
                    assertThat(bodies(manager, "in")).containsExactly("bad");

                    manager.queue("in").purge();
                    context.getBean(LannerListeners.class).stop();
                    context.getBean(LannerListeners.class).start();
                    assertThat(health(context).getStatus()).isEqualTo(Status.UP);
                });
    }

    @Test
    void aListenerThatLosesItsQueueTakesHealthDown() {
        embeddedIn(directory)
                .withPropertyValues(PATIENT)
                .withBean(Checker.class)
                .run(context -> {
                    context.getBean(QueueManager.class).deleteQueue("in");

                    eventually(() -> assertThat(health(context).getStatus()).isEqualTo(Status.DOWN));
                    assertThat(gauge(context, "lanner.queue.messages")).isNaN();
                });
    }

    @Test
    void anOutageShowsLongBeforeACallWouldGiveUpAndThenPasses() {
        try (Host host = Host.start(directory, EmbeddedOptions.defaults())) {
            connectedTo(directory)
                    .withPropertyValues("lanner.probe-timeout=200ms", "lanner.connect.reconnect-timeout=60s")
                    .run(context -> {
                        host.close();

                        long startNs = System.nanoTime();
                        assertThat(health(context).getStatus()).isEqualTo(Status.DOWN);
                        assertThat(context.getBean(MeterRegistry.class)
                                        .get("lanner.queue.messages")
                                        .gauges())
                                .hasSize(2)
                                .allSatisfy(gauge -> assertThat(gauge.value()).isNaN());
                        assertThat(Duration.ofNanos(System.nanoTime() - startNs))
                                .isLessThan(Duration.ofSeconds(10));

                        try (Host again = Host.start(directory, EmbeddedOptions.defaults())) {
                            eventually(() ->
                                    assertThat(health(context).getDetails()).containsEntry("name", again.name()));
                        }
                    });
        }
    }

    @Test
    void aFullDiskTakesHealthDown() {
        ManagerStatus full =
                new ManagerStatus("store-7", new UUID(0, 1), Instant.EPOCH, 1, 0, 0, 0, 0, 0, true, 0, 0, 0, List.of());

        embeddedIn(directory).run(context -> {
            Health health = new LannerHealthIndicator(
                            () -> full, context.getBean(LannerListeners.class), Applications.PATIENCE)
                    .health();

            assertThat(health.getStatus()).isEqualTo(Status.DOWN);
            assertThat(health.getDetails().get("error")).asString().contains("disk is full");
        });
    }

    @Test
    void metersCountCallsAndDepthsOfKnownQueuesOnly() {
        embeddedIn(directory)
                .withPropertyValues(PATIENT)
                .withBean("checker", Checker.class)
                .run(context -> {
                    QueueManager manager = context.getBean(QueueManager.class);
                    MeterRegistry registry = context.getBean(MeterRegistry.class);
                    manager.createQueue("made-later").send("unmeasured");
                    manager.queue("in").send("bad");
                    manager.queue("in").send("good");

                    eventually(() -> assertThat(registry.get("lanner.listener.messages")
                                    .counter()
                                    .count())
                            .isOne());

                    assertThat(calls(registry, "success").count()).isOne();
                    assertThat(calls(registry, "success").totalTime(TimeUnit.NANOSECONDS))
                            .isPositive();
                    assertThat(calls(registry, "failure").count()).isEqualTo(2);
                    assertThat(gauge(context, "lanner.queue.messages")).isOne();
                    assertThat(gauge(context, "lanner.queue.poisoned")).isOne();
                    assertThat(gauge(context, "lanner.queue.bytes")).isPositive();
                    assertThat(registry.get("lanner.messages").gauge().value()).isEqualTo(2);
                    assertThat(registry.get("lanner.queue.messages").gauges())
                            .extracting(gauge -> gauge.getId().getTag("queue"))
                            .containsExactlyInAnyOrder("./private$/in", "./private$/out");
                });
    }

    private static Health health(ApplicationContext context) {
        return context.getBean(LannerHealthIndicator.class).health();
    }

    private static double gauge(ApplicationContext context, String name) {
        return context.getBean(MeterRegistry.class)
                .get(name)
                .tag("queue", "./private$/in")
                .gauge()
                .value();
    }

    private static Timer calls(MeterRegistry registry, String outcome) {
        return registry.get("lanner.listener.calls")
                .tags("listener", "checker.take", "outcome", outcome)
                .timer();
    }
}
