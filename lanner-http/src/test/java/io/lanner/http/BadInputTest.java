package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.MessageQueue;
import io.lanner.core.ErrorCode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BadInputTest extends WithSite {
    private static final Bounds IMPATIENT = new Bounds(100, 100, Duration.ofMillis(700), Duration.ofMillis(700));

    @Test
    void withoutTheTokenThereIsOnlyHealth() throws Exception {
        URI root = site.request("/").build().uri();
        for (String path :
                List.of("/api/queues", "/metrics", "/api/openapi.json", "/health/../api/queues", "/nowhere")) {
            Site.send(HttpRequest.newBuilder(URI.create("http://" + root.getAuthority() + path)))
                    .refused(401, ErrorCode.ACCESS_DENIED);
        }
        assertThat(Site.send(site.request(SEND).setHeader("Authorization", "Bearer wrong"))
                        .expect(401)
                        .header("WWW-Authenticate"))
                .isEqualTo("Bearer");
        assertThat(Site.send(HttpRequest.newBuilder(root.resolve("/health")))
                        .text()
                        .strip())
                .isEqualTo("{\"status\":\"up\"}");
        assertThat(site.get("/health").at("/diskFull")).isEqualTo("false");
    }

    @Test
    void aSlipIsNamed() throws Exception {
        Map<String, Site.Answer> slips = Map.of(
                "timout", site.post(RECEIVE + "&timout=5s"),
                "not a duration", site.post(RECEIVE + "&timeout=5"),
                "twice", site.post(RECEIVE + "&queue=q"),
                "given: qeue", site.post("/api/receive?qeue=q"),
                "Lanner-Lable", site.call("POST", SEND, "a", "Lanner-Lable", "x"),
                "%25", site.call("POST", SEND, "a", "Lanner-Label", "50% off"),
                "Lanner-Priority", site.call("POST", RECEIVE, "", "Lanner-Priority", "1"),
                "qouta", site.json("PATCH", "/api/queue?queue=q", "{'qouta':5}"),
                "messages[0].bdy", site.json("POST", "/api/transactions", "{'messages':[{'queue':'q','bdy':''}]}"),
                "true or false", site.json("PUT", "/api/queue?queue=r", "{'journal':'yes'}"));
        slips.forEach((cause, answer) ->
                assertThat(answer.refused(400, ErrorCode.INVALID_PARAMETER)).contains(cause));
        assertThat(queue.info().count()).isZero();
    }

    @Test
    void brokenOrOversizedJsonIsRefused() throws Exception {
        for (String json : List.of(
                "{",
                "[]",
                "{'leases':[",
                "{} {}",
                "{'a':1,'a':2}",
                "{'leases':[null]}",
                "{'leases':" + "[".repeat(100),
                "{'messages':[" + "{},".repeat(1 << 20) + "{}]}")) {
            site.json("POST", "/api/transactions", json).refused(400, ErrorCode.INVALID_PARAMETER);
        }
        assertThat(site.call("POST", "/api/transactions", " ".repeat(Bounds.JSON_BYTES + 1))
                        .refused(413, ErrorCode.MESSAGE_TOO_LARGE))
                .contains("8 MiB");
    }

    @Test
    void halfOfACharacterIsRefusedAndAWholeOneIsKept() throws Exception {
        String batch = "/api/messages/batch?queue=q";
        for (String field : List.of("'body':'a\\ud83d'", "'label':'\\ude00'", "'headers':{'\\ud83d':'a'}")) {
            assertThat(site.json("POST", batch, "{'messages':[{" + field + "}]}")
                            .refused(400, ErrorCode.INVALID_PARAMETER))
                    .contains("surrogate");
        }

        site.json("POST", batch, "{'messages':[{'body':'\\ud83d\\ude00'}]}").expect(201);

        assertThat(queue.receive().bodyBytes()).containsExactly(0xf0, 0x9f, 0x98, 0x80);
    }

    @Test
    void badAddressesAndPropertiesCostNoLease() throws Exception {
        queue.send("a");
        String lease = site.post(RECEIVE).lease();
        site.post("/api/receive?queue=none").refused(404, ErrorCode.QUEUE_NOT_FOUND);
        site.post("/api/receive?queue=a/b/c/d").refused(400, ErrorCode.ILLEGAL_QUEUE_PATH_NAME);
        site.post("/api/messages?queue=nowhere/private$/q").refused(404, ErrorCode.MACHINE_NOT_FOUND);
        for (String field :
                List.of("'queue':'%s'", "'queue':'q','correlationId':'%s'", "'queue':'q','responseQueue':'%s'")) {
            String message = field.formatted("x".repeat(3 << 20));
            assertThat(site.json(
                                    "POST",
                                    "/api/transactions",
                                    "{'leases':['" + lease + "'],'messages':[{" + message + "}]}")
                            .status())
                    .isIn(400, 413);
        }
        settle(lease, "commit").expect(204);
    }

    @Test
    void malformedHttpGetsItsStatus() throws Exception {
        Map<String, String> statuses = Map.of(
                "GET /" + "x".repeat(5000) + " HTTP/1.1\r\n\r\n",
                "414",
                "GET / HTTP/1.1\r\nA: " + "x".repeat(17_000) + "\r\n\r\n",
                "431",
                "POST / HTTP/1.1\r\nContent-Length: many\r\n\r\n",
                "400",
                "hello\r\n\r\n",
                "400");
        for (Map.Entry<String, String> each : statuses.entrySet()) {
            try (Wire wire = site.dial()) {
                assertThat(wire.write(each.getKey()).answer()).contains(" " + each.getValue() + " ", "problem+json");
            }
        }
        for (String target : List.of("/api/queue?queue=%zz", "/api/%zz", "/api/leases/x/commit?a=%zz")) {
            try (Wire wire = site.dial()) {
                assertThat(wire.ask("POST " + target).answer())
                        .containsPattern("^HTTP/1.1 40[05]")
                        .contains("problem+json");
            }
        }
        try (Wire wire = site.dial()) {
            assertThat(wire.ask("POST " + SEND, "Transfer-Encoding: chunked")
                            .write("zz\r\n")
                            .untilClosed())
                    .startsWith("HTTP/1.1 400");
        }
        site.get("/api/nothing").refused(404, ErrorCode.NOT_FOUND);
        assertThat(site.get(RECEIVE).expect(405).header("Allow")).isEqualTo("POST");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws Exception {
        try (Wire wire = site.dial()) {
            wire.ask("POST " + SEND, "Content-Length: 3")
                    .write("one")
                    .ask("GET /nowhere")
                    .ask("POST " + RECEIVE, "Connection: close");
            assertThat(wire.untilClosed())
                    .containsSubsequence("HTTP/1.1 201", "HTTP/1.1 404", "HTTP/1.1 200")
                    .endsWith("one");
        }
    }

    @Test
    void quietClientsAreDroppedAndALongPollIsSpared() throws Exception {
        restart(IMPATIENT);
        MessageQueue large = site.manager.createQueue("large");
        large.send(noise(24 << 20));
        try (Wire polling = site.dial().ask("POST " + RECEIVE + "&timeout=1h");
                Wire deaf = site.dial().ask("POST /api/receive?queue=large&lease=1h");
                Wire silent = site.dial().write("GET /hea");
                Wire resting = site.dial().ask("GET /health");
                Wire stalled =
                        site.dial().ask("POST " + SEND, "Content-Length: 9").write("half")) {
            assertThat(deaf.head()).startsWith("HTTP/1.1 200");
            assertThat(silent.untilClosed()).isEmpty();
            assertThat(resting.untilClosed()).startsWith("HTTP/1.1 200");
            assertThat(stalled.untilClosed()).startsWith("HTTP/1.1 408");
            await().until(() -> large.info().locked() == 0);
            queue.send("at last");
            assertThat(polling.answer()).endsWith("at last");
        }
    }

    @Test
    void strangersMakeWayAndPastTheLimitThereIsARefusal() throws Exception {
        restart(new Bounds(2, 2, Duration.ofHours(1), Duration.ofHours(1)));
        try (Wire first = site.dial();
                Wire stranger = site.dial()) {
            first.ask("GET /health").answer();
            stranger.write("GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n").answer();
            try (Wire second = site.dial()) {
                assertThat(second.ask("GET /health").answer()).startsWith("HTTP/1.1 200");
                assertThat(stranger.untilClosed()).isEmpty();
                try (Wire third = site.dial()) {
                    assertThat(third.ask("GET /health").untilClosed()).startsWith("HTTP/1.1 503");
                }
            }
        }
    }
}
