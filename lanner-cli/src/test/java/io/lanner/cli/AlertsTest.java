package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.core.Trustees;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsTest {
    private static final Path RULES = Path.of("..", "monitoring", "alerts.yml");

    @Test
    void everyMetricThatARuleNamesIsServedToAMonitor(@TempDir Path temporary) throws Exception {
        try (LocalServer server = new LocalServer(temporary.resolve("shop"), Map.of())) {
            try (QueueManager depot = Embedded.open(
                    temporary.resolve("depot"), EmbeddedOptions.defaults().withoutListener())) {
                depot.machines().join(server.owner.machines().invite(), "depot");
            }
            server.owner.queue("depot/private$/q").send("waits");
            new Run(server.data, "queue", "create", "q", "--journal").ok();
            new Run(server.data, "send", "q", "--lines").input("kept\nfails").ok();
            new Run(server.data, "receive", "q").ok();
            new Run(server.data, "move", "q", "q;poison").ok();
            String token = server.newUser("prometheus");
            server.owner.groups().add(Trustees.MONITORS, "prometheus");

            String scrape = server.gateways
                    .callWith("GET", "/metrics", "", "Authorization", "Bearer " + token)
                    .body();

            // Only replicas have the rest, and their tests look for them.
            assertThat(found("lanner_(?!replica_)\\w+"))
                    .hasSizeGreaterThan(10)
                    .allSatisfy(metric -> assertThat(scrape).containsPattern("(?m)^" + metric + "[ {]"));
            // The labels that rules choose by.
            assertThat(scrape)
                    .contains(
                            "lanner_queue_messages{queue=\"./private$/q;poison\"} 1",
                            "lanner_queue_oldest_age_seconds{queue=\"./private$/q/journal$\"}",
                            "lanner_link_state{machine=\"depot\",state=\"unreachable\"}");
        }
    }

    @Test
    void everyRuleHasASummaryASectionOfTheRunbookAndACase() throws IOException {
        List<String> alerts = found("(?<=- alert: )\\w+");

        assertThat(found("summary: \"")).hasSameSizeAs(alerts);
        assertThat(found("runbook: docs/runbook.md#[a-z-]+")).hasSameSizeAs(alerts);
        assertThat(RULES.resolveSibling("alerts-test.yml")).content().contains(alerts);
    }

    @Test
    void theRulesFireWhenTheyShouldAndOnlyThen() throws IOException {
        assertThat(Tool.output(
                        "promtool",
                        "test",
                        "rules",
                        RULES.resolveSibling("alerts-test.yml").toString()))
                .contains("SUCCESS");
    }

    private static List<String> found(String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(RULES))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
