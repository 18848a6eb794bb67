package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReceiveTest extends WithSite {
    @Test
    void aRepeatedCommitAnswersAsBefore() throws Exception {
        site.post(RECEIVE + "&timeout=10ms").expect(204);
        queue.send("a");
        String lease = site.post(RECEIVE).lease();
        assertThat(settle(lease, "renew?lease=2m").at("/leaseMs")).isEqualTo("120000");
        settle(lease, "commit").expect(204);
        settle(lease, "commit").expect(204);
        settle(lease, "abort").refused(409, ErrorCode.MESSAGE_ALREADY_RECEIVED);
        assertThat(queue.info().count()).isZero();
    }

    @Test
    void anAbortedOrExpiredLeaseIsGoneAndItsMessageReturns() throws Exception {
        queue.send("a");
        String aborted = site.post(RECEIVE).lease();
        settle(aborted, "abort").expect(204);
        settle(aborted, "commit").refused(410, ErrorCode.TRANSACTION_ABORTED);
        String expired = site.post(RECEIVE + "&lease=1ms").lease();

        Site.Answer third = site.post(RECEIVE + "&timeout=1m&format=json");
        assertThat(third.at("/deliveryCount")).isEqualTo("3");
        assertThat(settle(expired, "commit").refused(410, ErrorCode.TRANSACTION_ABORTED))
                .contains("expired");
        settle(third.at("/lease"), "commit").expect(204);
    }

    @Test
    void leasesEndWithTheGateway() throws Exception {
        queue.send("a");
        String lease = site.post(RECEIVE).lease();
        site.gateway.close();
        assertThat(queue.info().locked()).isZero();
        restart(Bounds.STANDARD);
        assertThat(settle(lease, "commit").expect(410).at("/outcome")).isEqualTo("UNKNOWN");
        settle("nonsense", "commit").refused(404, ErrorCode.NOT_FOUND);
    }

    @Test
    void aClientThatHangsUpWhileWaitingTakesNothing() throws Exception {
        try (Wire wire = site.dial()) {
            wire.ask("GET /health").answer();
            wire.ask("POST " + RECEIVE + "&timeout=1h&lease=1h");
        }
        await().until(() -> site.metric("http_connections") == 1);
        queue.send("a");
        assertThat(site.post(RECEIVE + "&timeout=1m").header("Lanner-Delivery-Count"))
                .isEqualTo("1");
    }

    @Test
    void aDownloadThatIsAbandonedGivesTheMessageBack() throws Exception {
        queue.send(noise(24 << 20));
        try (Wire wire = site.dial()) {
            assertThat(wire.ask("POST " + RECEIVE + "&lease=1h").head()).startsWith("HTTP/1.1 200");
        }
        await().until(() -> queue.info().locked() == 0);
        JsonNode listed = site.get(SEND).json().at("/messages/0");
        assertThat(listed.get("bodySize").asInt()).isEqualTo(24 << 20);
        assertThat(listed.has("bodyBase64")).isFalse();
    }

    @Test
    void aLargeBodyIsStreamedInJsonToo() throws Exception {
        queue.send(noise(2 << 20));
        Site.Answer received = site.post(RECEIVE + "&format=json");
        assertThat(Base64.getDecoder().decode(received.at("/bodyBase64"))).isEqualTo(noise(2 << 20));
        settle(received.at("/lease"), "commit").expect(204);
    }

    @Test
    void aTransactionIsAtomicAndCanBeRepeated() throws Exception {
        MessageQueue picks = site.manager.createQueue("picks", QueueOptions.transactional());
        queue.send("a");
        String form = "{'leases':['%s'],'messages':[{'queue':'picks','body':'b'},{'queue':'%s','body':'c'}]}";
        site.json("POST", "/api/transactions", form.formatted(site.post(RECEIVE).lease(), "none"))
                .refused(404, ErrorCode.QUEUE_NOT_FOUND);
        assertThat(picks.info().count()).isZero();

        String lease = site.post(RECEIVE).lease();
        String first = site.json("POST", "/api/transactions", form.formatted(lease, "picks"))
                .expect(200)
                .text();
        assertThat(site.json("POST", "/api/transactions", form.formatted(lease, "picks"))
                        .text())
                .isEqualTo(first);
        site.json("POST", "/api/transactions", form.formatted(lease, "q")).expect(409);
        assertThat(picks).extracting(Message::bodyText).containsExactly("b", "c");
        assertThat(queue.info().count()).isZero();
    }

    @Test
    void aUsedKeyDoesNotPassForACommitOfOtherLeases() throws Exception {
        site.call("POST", SEND, "a", "Idempotency-Key", "k");
        site.json(
                        "POST",
                        "/api/transactions",
                        "{'leases':['" + site.post(RECEIVE).lease() + "'],'messages':[{'queue':'q'}]}",
                        "Idempotency-Key",
                        "k")
                .expect(409);
        assertThat(site.post(RECEIVE).text()).isEqualTo("a");
    }

    @Test
    void messagesAreBrowsedInPagesAndFoundByTheirKeys() throws Exception {
        List<MessageId> ids = IntStream.range(0, 5)
                .mapToObj(i -> queue.send(
                        Message.builder().body("m" + i).correlationId("c" + i).build()))
                .toList();
        List<String> bodies = new ArrayList<>();
        for (JsonNode page = site.get(SEND + "&limit=2").json();
                !page.get("next").isNull();
                page = site.get(SEND + "&limit=2&after=" + page.get("next").asString())
                        .json()) {
            page.get("messages")
                    .forEach(message -> bodies.add(message.get("body").asString()));
        }
        assertThat(bodies).containsExactly("m0", "m1", "m2", "m3", "m4");
        assertThat(site.get("/api/message?queue=q&id="
                                + Percent.encode(ids.get(3).toString()))
                        .text())
                .isEqualTo("m3");
        assertThat(site.post(RECEIVE + "&correlationId=c2").text()).isEqualTo("m2");
        assertThat(site.get("/api/message?queue=q&lookupId="
                                + queue.iterator().next().lookupId())
                        .text())
                .isEqualTo("m0");
        site.get("/api/message?queue=q&correlationId=c9").refused(404, ErrorCode.MESSAGE_NOT_FOUND);
    }

    /** Half of them want the same, and half each something else, which is more than a gate lets wait. */
    @Test
    void thousandsOfWaitingReceivesAreServedAndShareOneTransaction() throws Exception {
        int each = 2200;
        site.manager.createQueue("keyed");
        List<Wire> wires = new ArrayList<>();
        try {
            for (int i = 0; i < each; i++) {
                Wire wire = site.dial();
                if (i % 32 == 0) {
                    wire.ask("GET /health").answer(); // Keeps within the short accept queues of some systems.
                }
                wires.add(wire.ask("POST " + RECEIVE + "&timeout=1h&lease=1h"));
                wires.add(site.dial().ask("POST /api/receive?queue=keyed&timeout=1h&lease=1h&correlationId=" + i));
            }
            await().until(() -> site.metric("http_connections") > 2 * each);
            site.manager.inTransaction(tx -> IntStream.range(0, each).forEach(i -> {
                queue.send("a", tx);
                site.manager
                        .queue("keyed")
                        .send(Message.builder().correlationId("" + i).build(), tx);
            }));
            List<String> leases = new ArrayList<>();
            for (Wire wire : wires) {
                String answer = wire.answer();
                assertThat(answer).startsWith("HTTP/1.1 200");
                int at = answer.indexOf("Lanner-Lease: ") + 14;
                leases.add("'" + answer.substring(at, at + 36) + "'");
            }
            site.json("POST", "/api/transactions", "{'leases':" + leases + "}").expect(200);
            assertThat(site.manager.status().messages()).isZero();
        } finally {
            for (Wire wire : wires) {
                wire.close();
            }
        }
    }

    @Test
    void thoseWhoStandInLineTimeOutToo() throws Exception {
        List<Wire> wires = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            wires.add(site.dial().ask("POST " + RECEIVE + "&timeout=1h"));
        }
        site.post(RECEIVE + "&timeout=50ms").expect(204);
        site.manager.deleteQueue("q");
        for (Wire wire : wires) {
            assertThat(wire.answer()).startsWith("HTTP/1.1 404");
            wire.close();
        }
    }
}
