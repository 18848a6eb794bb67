package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The commands and options for timers, look-ups, moves and dead letters. */
class MoveTest extends ServedTest {
    @Test
    void moveTakesWhatFitsEveryFilterUpToACount() {
        manager.createQueue("archive");
        lanner("send", "q", "--lines", "--label", "refund", "--header", "till=7")
                .input("é one\ntwo\né three\né four\n")
                .ok();
        lanner("send", "q", "é other").ok();

        assertThat(lanner(
                                "move",
                                "q",
                                "archive",
                                "--label",
                                "refund",
                                "--header",
                                "till=7",
                                "--body-contains",
                                "é",
                                "--count",
                                "2")
                        .ok())
                .isEqualTo("moved 2 messages from ./private$/q to ./private$/archive\n");
        assertThat(lanner("move", "q", "archive", "--older-than", "1h", "--json")
                        .ok())
                .isEqualTo("{\"moved\":0}\n");
        lanner("move", "q", "q;held").ok();

        assertThat(lanner("receive", "archive", "--all").ok()).isEqualTo("é one\né three\n");
        assertThat(lanner("receive", "q;held", "--all").ok()).isEqualTo("two\né four\né other\n");
        lanner("move", "q", "typo").fails(1, "no queue ./private$/typo");
    }

    @Test
    void deadLettersAreListedByReasonAndResent() {
        manager.createQueue("admin");
        manager.createQueue("gone");
        String id = lanner("send", "q", "order", "--admin-queue", "admin", "--acknowledge", "Negative_Receive")
                .ok()
                .strip();
        lanner("receive", "q", "--reject").ok();
        lanner("send", "gone", "late", "--time-to-be-received", "0").ok();

        JsonNode told = lanner("receive", "admin", "--correlation-id", id, "--timeout", "30s", "--json")
                .result()
                .json()
                .get(0);
        assertThat(told.get("acknowledgment").asString()).isEqualTo("RECEIVE_REJECTED");
        lanner("peek", "gone").result(); // Meets the expired message, if its timer has not.
        assertThat(lanner("deadletter", "list").ok())
                .contains("RECEIVE_REJECTED", "its time to be received ran out")
                .hasLineCount(3);

        manager.deleteQueue("gone");
        Run.Result resent = lanner("deadletter", "resend").result();
        resent.failed(1, "those for ./private$/gone stay");
        assertThat(resent.out()).isEqualTo("resent 1 message\n");
        assertThat(queue.receive().id()).hasToString(id);
        lanner("deadletter", "list", "--reason", "nonsense").fails(2, "receive-timeout");
    }

    @Test
    void aDelayAndAJournalShowInTheQueueAndASendCanGoToSeveral() {
        lanner("queue", "create", "j", "--journal", "--journal-age", "36h", "--base-priority", "-3")
                .ok();
        lanner("send", "j", "later", "--delay", "5m").ok();
        lanner("send", "j", "now", "--also", "q").ok();

        assertThat(lanner("receive", "j", "--all", "--exclusive").ok()).isEqualTo("now\n");
        assertThat(lanner("queue", "show", "j").ok())
                .containsPattern("scheduled +1")
                .containsPattern("journal holds +1 message")
                .containsPattern("journal age +36h");
        assertThat(lanner("peek", "./private$/j/journal$").ok()
                        + lanner("peek", "q", "--lookup-id", "last").ok())
                .isEqualTo("now\nnow\n");
        lanner("peek", "q", "--lookup-id", "next").fails(2, "next:NUMBER");
        lanner("send", "q", "x", "--acknowledge", "all").fails(2, "--admin-queue");
    }

    @Test
    void dotNetBodiesAreWrittenAndShownAsText() {
        lanner("send", "q", "a<b", "--format", "xml").ok();
        lanner("send", "q", "héllo", "--format", "binary").ok();

        assertThat(lanner("peek", "q", "--all", "--readable").ok())
                .contains("<string>a&lt;b</string>", "héllo")
                .doesNotContain("\0");
        assertThat(List.of(queue.receive(String.class), queue.receive(String.class)))
                .containsExactly("a<b", "héllo");
    }
}
