package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class QueueCommandsTest extends ServedTest {
    @Test
    void aQueueIsCreatedChangedAndShown() {
        lanner("queue", "create", "orders", "--transactional", "--label", "Web shop", "--quota", "1MiB")
                .ok();
        lanner("queue", "create", "ORDERS").fails(1, "exists");
        lanner("queue", "create", "orders", "--if-not-exists").ok();
        lanner("queue", "set", "orders", "--quota", "none").ok();
        lanner("send", ".\\private$\\orders", "one").ok();

        JsonNode shown =
                lanner("queue", "show", "orders", "--json").result().json().get(0);

        assertThat(shown.get("path").asString()).isEqualTo("./private$/orders");
        assertThat(shown.get("label").asString()).isEqualTo("Web shop");
        assertThat(shown.get("transactional").asBoolean()).isTrue();
        assertThat(shown.get("count").asLong()).isEqualTo(1);
        assertThat(shown.get("quota").isNull()).isTrue();
        assertThat(lanner("queue", "list", "--json").result().json()).contains(shown);
    }

    @Test
    void destroyingMessagesTakesConsent() {
        queue.send("precious");

        lanner("queue", "purge", "q").fails(2, "1 message", "--force");
        lanner("queue", "delete", "q").answering("").fails(1, "nothing was changed");
        assertThat(lanner("queue", "purge", "q").answering("Yes").ok()).startsWith("purged 1 message ");
        assertThat(lanner("queue", "exists", "q").ok()).isEqualTo("true\n");
        lanner("queue", "delete", "q", "--force").ok();

        assertThat(lanner("queue", "exists", "q").result().status()).isEqualTo(1);
    }

    @Test
    void aLabelCannotGiveOrdersToTheTerminal() {
        queue.update(QueueOptions.defaults().withLabel("\033[2Jred\nline"));

        assertThat(lanner("queue", "list").ok()).hasLineCount(2).contains("\\u001b[2Jred\\u000aline");
        assertThat(lanner("queue", "show", "q").ok()).doesNotContain("\033");
    }

    @Test
    void aUrlTakesTheOwnersCredential() throws IOException {
        String url = "lanner://127.0.0.1:" + host.address().orElseThrow().getPort();
        String token = Files.readString(data.resolve("owner.token")).strip();

        lanner("status", "--url", url).fails(1, "LANNER_PASSWORD");
        lanner("status", "--url", url).variable("LANNER_PASSWORD", "wrong").fails(1, "credential is wrong");
        assertThat(lanner("status", "--url", url).answering(token).ok()).contains(url, "running since");
        assertThat(lanner("status")
                        .variable("LANNER_URL", url)
                        .variable("LANNER_PASSWORD", token)
                        .ok())
                .contains(url);
    }

    @Test
    void benchMeasuresEachWorkloadAndLeavesNothingBehind() {
        List<JsonNode> rows = lanner("bench", "--duration", "50ms", "--json")
                .result()
                .succeeded()
                .json();

        assertThat(rows).hasSize(4).allMatch(row -> row.get("messages").asLong() > 0);
        assertThat(manager.queues()).extracting(QueueInfo::path).containsExactly(queue.path());
    }
}
