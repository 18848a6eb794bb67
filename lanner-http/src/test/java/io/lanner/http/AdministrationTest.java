package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import io.lanner.engine.access.Origin;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class AdministrationTest extends WithSite {
    @Test
    void aQueueIsCreatedChangedPurgedAndDeleted() throws Exception {
        String orders = "/api/queue?queue=orders";
        assertThat(site.json("PUT", orders, "{'transactional':true,'quota':4096}")
                        .expect(201)
                        .at("/quota"))
                .isEqualTo("4096");
        site.json("PUT", orders, "").expect(200);
        site.json("PUT", orders, "{'transactional':false}").refused(409, ErrorCode.QUEUE_EXISTS);
        assertThat(site.json("PATCH", orders, "{'quota':null,'label':'new'}")
                        .expect(200)
                        .json()
                        .get("quota")
                        .isNull())
                .isTrue();
        assertThat(site.get("/api/queues").at("/queues/0/label")).isEqualTo("new");
        assertThat(site.get("/api/queues?after=orders").at("/queues/0/path")).isEqualTo("./private$/q");
        site.manager.queue("orders").send("a");
        assertThat(site.get("/api/status").at("/messages")).isEqualTo("1");
        assertThat(site.post("/api/queue/purge?queue=orders").at("/purged")).isEqualTo("1");
        site.call("DELETE", orders, "").expect(200);
        site.get(orders).refused(404, ErrorCode.QUEUE_NOT_FOUND);
    }

    @Test
    void messagesAreMovedRejectedAndResent() throws Exception {
        queue.send(Message.builder().label("bad").build());
        queue.send("good");
        assertThat(site.post("/api/move?queue=q&to=q;poison&label=bad").at("/moved"))
                .isEqualTo("1");
        assertThat(site.get("/api/queue?queue=q;poison").at("/count")).isEqualTo("1");
        settle(site.post(RECEIVE).lease(), "reject?reason=no+stock").expect(204);
        assertThat(site.get("/api/deadletters").at("/deadLetters/0/reason")).isEqualTo("no stock");
        assertThat(site.metric("dead_letters_total")).isOne();
        assertThat(site.post("/api/deadletters/resend?reason=receive-rejected").at("/resent"))
                .isEqualTo("1");
        assertThat(site.post(RECEIVE).text()).isEqualTo("good");
    }

    @Test
    void triggersAreKept() throws Exception {
        site.json(
                        "POST",
                        "/api/triggers",
                        "{'name':'t','queue':'q','processing':'peek','rules':[{'when':['priority >= 6'],'exec':['ship']}]}")
                .expect(201);
        site.json("POST", "/api/trigger/rules?name=t", "{'webhook':'http://127.0.0.1/secret'}")
                .expect(200);
        site.json("PATCH", "/api/trigger?name=t", "{'enabled':false}").expect(200);
        Site.Answer list = site.get("/api/triggers");
        assertThat(list.at("/triggers/0/enabled")).isEqualTo("false");
        assertThat(list.at("/triggers/0/rules/1/action")).doesNotContain("secret");
        site.call("DELETE", "/api/trigger?name=t", "").expect(200);
        site.call("DELETE", "/api/trigger?name=t", "").refused(404, ErrorCode.NOT_FOUND);
    }

    @Test
    @SuppressWarnings("FutureReturnValueIgnored") // The inner one is joined too.
    void aPreparedTransactionIsResolved() throws Exception {
        Operation send = GatewayAccess.encode(
                "q",
                Message.builder().build(),
                new MessageId(UUID.randomUUID(), 1),
                Sender.OWNER,
                0,
                Bytes.EMPTY,
                0,
                0);
        ExecutorService thread = Executors.newSingleThreadExecutor();
        CompletableFuture.supplyAsync(
                        () -> site.gates
                                .open(site.host.inside().engine().owner(), Origin.EMBEDDED, thread, lost -> {})
                                .call(
                                        new Request.Prepare("1:00ff:0a", new Request.Commit(List.of(send))),
                                        Reply.Done.class),
                        thread)
                .join()
                .join();
        thread.shutdown();

        assertThat(site.get("/api/prepared").at("/transactions/0/xid")).isEqualTo("1:00ff:0a");
        site.post("/api/prepared/resolve?xid=1:00ff:0a&decision=commit").expect(200);
        assertThat(queue.info().count()).isOne();
    }

    @Test
    void machinesJoinAndUseEachOthersQueues() throws Exception {
        try (Site depot = new Site(directory.resolve("depot"), "depot", Bounds.STANDARD)) {
            String picks = "?queue=depot/private$/picks";
            depot.manager.createQueue("picks");
            site.post("/api/outgoing/expect" + picks).expect(200);
            site.call("POST", "/api/messages" + picks, "purged").expect(201);
            assertThat(site.post("/api/outgoing/purge?queue=depot").at("/outgoing/0/purged"))
                    .isEqualTo("1");
            String token = site.post("/api/invite").expect(200).at("/token");
            assertThat(depot.json("POST", "/api/join", "{'token':'" + token + "'}")
                            .at("/controller"))
                    .isEqualTo("shop");

            site.post("/api/outgoing/pause?queue=depot").expect(200);
            site.call("POST", "/api/messages" + picks, "pick").expect(201);
            assertThat(site.get("/api/outgoing").at("/outgoing/0/state")).isEqualTo("paused");
            assertThat(site.metric("outgoing_messages")).isOne();
            assertThat(site.post("/api/outgoing/redirect" + picks + "&to=depot").at("/outgoing/0/destination"))
                    .isEqualTo("depot/private$/picks");
            site.post("/api/outgoing/resume" + picks).expect(200);
            Site.Answer received = site.post("/api/receive" + picks + "&timeout=1m");
            assertThat(received.text()).isEqualTo("pick");
            settle(received.lease(), "commit").expect(204);
            await().until(() -> depot.manager.queue("picks").info().count() == 0);
            assertThat(site.metric("link_state{machine=\"depot\",state=\"connected\"}"))
                    .isOne();
            assertThat(site.get("/api/queues?machine=depot").at("/queues/0/path"))
                    .isEqualTo("depot/private$/picks");

            site.json("PATCH", "/api/machine?name=depot", "{'address':''}").expect(200);
            site.call("DELETE", "/api/machine?name=depot", "").expect(200);
            assertThat(site.get("/api/machines").json().get("machines")).hasSize(1);
            site.post("/api/identity/reset").expect(409);
            assertThat(site.json("POST", "/api/identity/reset", "{'name':'kiosk','force':true}")
                            .at("/name"))
                    .isEqualTo("kiosk");
        }
    }
}
