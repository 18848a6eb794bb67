package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.core.Measures;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.Origin;
import io.lanner.gateway.Gate;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MetricsTest extends WithSite {
    private static final String OF_Q = "{queue=\"./private$/q\"}";

    @Test
    void depthsRatesAndAgesFollowTheMessages() throws Exception {
        queue.send(Message.builder().express(true).build());
        queue.send("b");
        queue.send("c");
        settle(site.post(RECEIVE).lease(), "commit").expect(204);
        site.post(RECEIVE).lease();

        Map<String, Integer> expected = Map.of(
                "queue_messages" + OF_Q,
                2,
                "queue_locked_messages" + OF_Q,
                1,
                "queue_entered_total" + OF_Q,
                3,
                "queue_received_total" + OF_Q,
                1,
                "messages_arrived_total",
                3,
                "messages_received_total",
                1,
                "http_leases",
                1,
                "disk_full",
                0);
        for (Map.Entry<String, Integer> series : expected.entrySet()) {
            assertThat(site.metric(series.getKey())).as(series.getKey()).isEqualTo((double) series.getValue());
        }
        assertThat(site.metric("queue_bytes" + OF_Q))
                .isEqualTo((double) queue.info().bytes());
        assertThat(site.metric("sync_seconds_count")).isGreaterThanOrEqualTo(3);
        await().until(() -> site.metric("queue_oldest_age_seconds" + OF_Q) > 0);
        assertThat(site.get("/metrics").text().lines())
                .allMatch(line -> line.matches("# (HELP|TYPE) \\w+ .+|\\w+(\\{.+})? [\\d.]+"));
    }

    @Test
    void ofManyQueuesOnlyTheDeepestAreShownAndAllAreListed() throws Exception {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        CompletableFuture.supplyAsync(
                        () -> {
                            Gate gate = site.gates.open(
                                    site.host.inside().engine().owner(), Origin.EMBEDDED, thread, lost -> {});
                            return IntStream.range(0, Measures.QUEUES + 4)
                                    .mapToObj(i -> gate.call(
                                            new Request.CreateQueue("a" + i, QueueOptions.defaults(), false),
                                            Reply.Done.class))
                                    .toList();
                        },
                        thread)
                .join()
                .forEach(CompletableFuture::join);
        thread.shutdown();
        queue.send("a");

        assertThat(site.metric("queue_messages" + OF_Q)).isOne();
        assertThat(site.metric("queues_omitted")).isEqualTo(5);
        JsonNode last = site.get("/api/queues?after=" + site.get("/api/queues").at("/next"))
                .json();
        assertThat(last.get("queues")).hasSize(5);
        assertThat(last.get("next").isNull()).isTrue();
    }
}
