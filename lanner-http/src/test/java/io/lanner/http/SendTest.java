package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.ErrorCode;
import io.lanner.core.QueueOptions;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SendTest extends WithSite {
    @Test
    void everyPropertyArrivesAndComesBackEncoded() throws Exception {
        site.manager.createQueue("receipts");
        String[] headers = {
            "Lanner-Label",
            "caf%C3%A9%0D%0AX-Added%3A%201",
            "Lanner-Priority",
            "6",
            "Lanner-Correlation-Id",
            "A-1",
            "Lanner-App-Specific",
            "-7",
            "Lanner-Body-Type",
            "768",
            "Lanner-Extension",
            "AQI%3D",
            "Lanner-Headers",
            "a%26b=1%2B1&c=d%20e",
            "Lanner-Time-To-Reach-Queue",
            "1h",
            "Lanner-Response-Queue",
            ".%2Fprivate%24%2Freplies",
            "Lanner-Administration-Queue",
            ".%2Fprivate%24%2Freceipts",
            "Content-Type",
            "text/html; charset=utf-8"
        };
        String id = site.call("POST", SEND, "<p>", headers).expect(201).at("/id");

        Message stored = queue.iterator().next();
        assertThat(stored.id()).hasToString(id);
        assertThat(stored.label()).isEqualTo("café\r\nX-Added: 1");
        assertThat(stored.headers()).isEqualTo(Map.of("a&b", "1+1", "c", "d e"));
        assertThat(stored.acknowledgeTypes()).isEqualTo(AcknowledgeType.FULL_RECEIVE);
        Site.Answer received = site.post(RECEIVE).expect(200);
        for (int i = 0; i < headers.length; i += 2) {
            assertThat(received.header(headers[i])).as(headers[i]).isEqualTo(headers[i + 1]);
        }
        assertThat(received.text()).isEqualTo("<p>");
        assertThat(received.header("X-Added")).isNull();
        assertThat(received.header("X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(received.header("Content-Security-Policy")).contains("sandbox");
    }

    @Test
    void aContentTypeCannotBreakOutOfItsHeader() throws Exception {
        queue.send(Message.builder().contentType("a/b\r\nX-Added: 1").build());
        Site.Answer peeked = site.get("/api/message?queue=q").expect(200);
        assertThat(peeked.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(peeked.header("Lanner-Content-Type")).isEqualTo("a%2Fb%0D%0AX-Added%3A%201");
    }

    @Test
    void onlyWhatIsDurableIsCreated() throws Exception {
        site.call("POST", SEND, "fleeting", "Lanner-Express", "true").expect(202);
        site.call("POST", SEND, "later", "Lanner-Delay", "1h").expect(201);
        restart(Bounds.STANDARD);
        assertThat(queue.info().scheduled()).isOne();
    }

    @Test
    void aKeyMakesARepeatHarmless() throws Exception {
        String id =
                site.call("POST", SEND, "a", "Idempotency-Key", "k").expect(201).at("/id");
        Site.Answer again = site.call("POST", SEND, "a", "Idempotency-Key", "k").expect(201);
        assertThat(again.at("/id")).isEqualTo(id);
        assertThat(again.at("/duplicate")).isEqualTo("true");
        assertThat(queue.sendOnce("k", Message.builder().build())).hasToString(id);
        assertThat(queue.info().count()).isOne();
    }

    @Test
    void aBatchIsAllOrNothingAndOnlyOnce() throws Exception {
        String batch = "/api/messages/batch?queue=q";
        assertThat(site.json("POST", batch, "{'messages':[{'body':'a'},{'priority':9}]}")
                        .refused(400, ErrorCode.INVALID_PARAMETER))
                .contains("messages[1].priority");
        String two =
                "{'messages':[{'body':'a','headers':{'x':'y'}},{'bodyBase64':'/w==','timeToBeReceivedMs':600000}]}";
        assertThat(site.json("POST", batch, two, "Idempotency-Key", "k")
                        .expect(201)
                        .json()
                        .get("ids"))
                .hasSize(2);
        assertThat(site.json("POST", batch, two, "Idempotency-Key", "k").at("/duplicate"))
                .isEqualTo("true");

        Site.Answer page = site.get(SEND);
        assertThat(page.json().get("messages")).hasSize(2);
        assertThat(page.at("/messages/0/headers/x")).isEqualTo("y");
        assertThat(page.at("/messages/1/bodyBase64")).isEqualTo("/w==");
    }

    @Test
    void bodiesAroundTheLimitsTravelWholeHoweverTheyAreFramed() throws Exception {
        for (int size : new int[] {0, 100_000, 1 << 20, (1 << 20) + 1, 12 << 20}) {
            byte[] body = noise(size);
            for (HttpRequest.BodyPublisher framing : List.of(
                    HttpRequest.BodyPublishers.ofByteArray(body),
                    HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))) {
                Site.send(site.request(SEND).expectContinue(size > 0).POST(framing))
                        .expect(201);
                Site.Answer received = site.post(RECEIVE);
                assertThat(Arrays.mismatch(received.response().body(), body))
                        .as("size %d", size)
                        .isEqualTo(-1);
                settle(received.lease(), "commit").expect(204);
            }
        }
    }

    @Test
    void aLargeBodyIsRefusedBeforeItIsSent() throws Exception {
        try (Wire missing = site.dial();
                Wire huge = site.dial()) {
            assertThat(missing.ask("POST /api/messages?queue=none", "Content-Length: 9000000", "Expect: 100-continue")
                            .answer())
                    .startsWith("HTTP/1.1 404");
            assertThat(huge.ask("POST " + SEND, "Content-Length: 1073741825", "Expect: 100-continue")
                            .answer())
                    .startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void aRefusalReachesAClientThatIsStillSending() throws Exception {
        assertThat(Site.send(site.request("/api/messages?queue=none")
                                .POST(HttpRequest.BodyPublishers.ofByteArray(noise(8 << 20))))
                        .refused(404, ErrorCode.QUEUE_NOT_FOUND))
                .contains("none");
    }

    @Test
    void anUploadThatIsCutShortSendsNothing() throws Exception {
        for (int sent : new int[] {1000, 3 << 20}) {
            try (Wire wire = site.dial()) {
                wire.ask("POST " + SEND, "Transfer-Encoding: chunked").write("800000\r\n" + "x".repeat(sent));
            }
        }
        await().until(() -> site.metric("http_connections") == 1);
        assertThat(queue.info().count()).isZero();
    }

    @Test
    void aFullQueueAndAShortageOfMemoryAreTold() throws Exception {
        site.gates.reserve(96 << 20);
        assertThat(site.call("POST", SEND, "a").refused(503, ErrorCode.INSUFFICIENT_RESOURCES))
                .contains("try again");
        site.gates.release(96 << 20);
        queue.update(QueueOptions.defaults().withQuota(10));
        assertThat(site.call("POST", SEND, "a".repeat(100)).expect(507).at("/outcome"))
                .isEqualTo("NOT_DONE");
    }
}
