package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobsTest extends WithSite {
    private static final int MANY = 150_000;

    private JsonNode ended(String id) {
        return await().pollInterval(Duration.ofMillis(10))
                .until(
                        () -> site.get("/api/jobs")
                                .json()
                                .get("jobs")
                                .valueStream()
                                .filter(job -> job.get("id").asString().equals(id))
                                .findFirst()
                                .orElseThrow(),
                        job -> !job.get("state").asString().equals("running"));
    }

    private MessageQueue fillAndName(String target) {
        site.manager.inTransaction(tx -> IntStream.range(0, MANY).forEach(n -> queue.send(Integer.toString(n), tx)));
        return site.manager.createQueue(target);
    }

    private void assertAllAreThereInOrder(MessageQueue moved, MessageQueue left) {
        assertThat(Stream.concat(moved.browse(), left.browse())
                        .mapToInt(message -> Integer.parseInt(message.bodyText()))
                        .toArray())
                .isEqualTo(IntStream.range(0, MANY).toArray());
    }

    @Test
    void aJobThatIsCancelledOrCutOffByAStopLosesNothing() throws Exception {
        MessageQueue archive = fillAndName("archive");

        String id = site.post("/api/jobs?action=move&queue=q&to=archive")
                .expect(202)
                .at("/id");
        site.call("DELETE", "/api/job?job=" + id, "").expect(202);

        JsonNode job = ended(id);
        assertThat(job.get("state").asString()).isEqualTo("cancelled");
        assertThat(job.get("done").asLong()).isEqualTo(archive.info().count()).isBetween(1L, MANY - 1L);

        site.post("/api/jobs?action=move&queue=q&to=archive").expect(202);
        restart(Bounds.STANDARD);

        assertThat(queue.info().count()).isPositive();
        assertAllAreThereInOrder(site.manager.queue("archive"), queue);
    }

    @Test
    void aDeletionSparesWhatCameAfterTheCount() throws Exception {
        Stream.of("a", "b").forEach(queue::send);
        Site.Answer tally = site.get("/api/tally?queue=q");
        queue.receive();
        queue.send(queue.builder("later, and ahead").priority(7).build());

        Site.Answer job = site.post(
                "/api/jobs?action=delete&queue=q&counted=" + tally.at("/matched") + "&notAfter=" + tally.at("/newest"));

        assertThat(ended(job.at("/id")).get("done").asInt()).isEqualTo(1);
        assertThat(queue.browse().map(Message::bodyText)).containsExactly("later, and ahead");
    }

    @Test
    void aDeletionTouchesNothingIfAnOlderMessageHasBeenMovedInSinceTheCount() throws Exception {
        Stream.of("older", "counted").forEach(queue::send);
        List<Message> both = queue.browse().toList();
        MessageQueue poison = queue.subqueue("poison");
        queue.move(both.get(1).lookupId(), poison);
        Site.Answer tally = site.get("/api/tally?queue=q%3Bpoison");
        queue.move(both.get(0).lookupId(), poison);

        Site.Answer job =
                site.post("/api/jobs?action=delete&queue=q%3Bpoison&counted=1&notAfter=" + tally.at("/newest"));

        assertThat(job.at("/detail")).contains("count them again");
        assertThat(poison.browse()).hasSize(2);
    }

    @Test
    void anEmptySelectionIsNotEverything() throws Exception {
        queue.send("a");

        for (String none : List.of("{'lookupIds':[]}", "{'lookupIds':null}")) {
            assertThat(site.json("POST", "/api/jobs?action=delete&queue=q", none)
                            .expect(200)
                            .at("/done"))
                    .isEqualTo("0");
        }

        assertThat(queue.info().count()).isEqualTo(1);
    }

    @Test
    void aJobThatCannotBeginIsRefusedWithTheCause() throws Exception {
        queue.send("a");

        site.post("/api/jobs?action=move&queue=q&to=missing").refused(404, ErrorCode.QUEUE_NOT_FOUND);
        site.post("/api/jobs?action=move&queue=q").refused(400, ErrorCode.INVALID_PARAMETER);
        site.post("/api/jobs?action=delete&queue=q&to=q").refused(400, ErrorCode.INVALID_PARAMETER);
        assertThat(site.post("/api/jobs?action=resend&queue=q")
                        .refused(400, ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION))
                .contains("no dead-letter queue");

        assertThat(queue.info().count()).isEqualTo(1);
    }
}
