package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.ErrorCode;
import io.lanner.core.Rights;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TransactionStreamTest extends WithSite {
    private static final String STREAM = "/api/transactions/stream";
    private static final String ID = "0b6f3c1e-52a4-4f0d-9a77-3d1c5e8b2f90/7";

    private static String message(String body) {
        return "{'queue':'q','bodySize':" + body.length() + "}\n" + body;
    }

    private String leased(String body) throws Exception {
        queue.send(body);
        return "{'lease':'" + site.post(RECEIVE).lease() + "'}\n";
    }

    private Site.Answer numbered(String target, String body, int sequence) throws Exception {
        return site.json("POST", target, body, "Idempotency-Key", "k", "Idempotency-Sequence", "" + sequence);
    }

    private List<String> bodies() {
        return queue.browse().map(Message::bodyText).toList();
    }

    @Test
    void itCommitsLeasesAndBodiesPastTheLimitOfJsonTogether() throws Exception {
        String large = "x\n".repeat(5 << 20);
        String body = leased("old") + "{'queue':'q','bodySize':0,'id':'" + ID + "'}\n" + message(large) + message("b");
        assertThat(site.json("POST", STREAM, body).expect(200).at("/ids/0")).isEqualTo(ID.replace('/', '\\'));
        site.json("POST", STREAM, body).expect(200);
        assertThat(bodies()).containsExactly("", large, "b");
    }

    @Test
    void oneThatIsCutShortOrMalformedDoesNothingAndLeavesItsLeases() throws Exception {
        String lease = leased("old");
        for (String rest :
                List.of("{'queue':'q','bodySize':3000000}\n" + "x".repeat(2 << 20), "{'queue'", "{}\n", lease)) {
            site.json("POST", STREAM, lease + message("a") + rest).refused(400, ErrorCode.INVALID_PARAMETER);
        }
        site.json("POST", STREAM, " ".repeat(Bounds.STREAM_LINE_BYTES + 1)).refused(413, ErrorCode.MESSAGE_TOO_LARGE);
        site.json("POST", STREAM, lease).expect(200);
        assertThat(queue.info().count()).isZero();
    }

    @Test
    void aKeyTellsTheOutcomeAfterARestartHasForgottenTheLeases() throws Exception {
        String done = leased("first") + message("a");
        numbered(STREAM, done, 1).expect(200);
        String undone = "{'lease':'" + site.post(RECEIVE).lease() + "'}\n" + message("b");
        restart(Bounds.STANDARD);
        assertThat(numbered(STREAM, done, 1).expect(200).at("/duplicate")).isEqualTo("true");
        assertThat(numbered(STREAM, undone, 2).expect(410).at("/outcome")).isEqualTo("NOT_DONE");
        assertThat(bodies()).containsExactly("a");
    }

    @Test
    void oneThatOnlyReceivesKeepsItsKeyInTheQueueThatItNames() throws Exception {
        String done = leased("a");
        numbered(STREAM + "?keyQueue=q", done, 1).expect(200);
        restart(Bounds.STANDARD);
        assertThat(numbered(STREAM + "?keyQueue=q", done, 1).at("/duplicate")).isEqualTo("true");
        assertThat(site.get("/api/key?queue=q&key=k").at("/sequence")).isEqualTo("1");
    }

    @Test
    void aSubqueuesKeyOutlivesTheSubqueue() throws Exception {
        queue.send("a");
        MessageQueue held = queue.subqueue("held");
        queue.moveAll(held);
        UUID first = held.info().id();
        String done = "{'lease':'" + site.post(RECEIVE + "%3Bheld").lease() + "'}\n";
        numbered(STREAM + "?keyQueue=q%3Bheld", done, 1).expect(200);
        await().until(() -> !held.info().id().equals(first)); // Once it is empty it goes, and is made anew when named.
        restart(Bounds.STANDARD);
        assertThat(numbered(STREAM + "?keyQueue=q%3Bheld", done, 1).expect(200).at("/duplicate"))
                .isEqualTo("true");
    }

    @Test
    void theRightToReceiveKeepsKeysButATokenWithOnlyThatCannotUseUpASendersKeys() throws Exception {
        site.manager.users().add("alice", Optional.empty(), false);
        Duration day = Duration.ofDays(1);
        String whole = site.manager.tokens().create("whole", "alice", day);
        String receiving = site.manager.tokens().create("receiving", "alice", day, Map.of("q", Rights.RECEIVE));
        queue.send("a");
        queue.permissions().set("alice", Rights.PEEK);
        callAs(whole, "GET", "/api/key?queue=q&key=k", "").refused(403, ErrorCode.ACCESS_DENIED);
        queue.permissions().set("alice", Rights.RECEIVE);
        callAs(whole, "GET", "/api/key?queue=q&key=k", "").expect(200);
        callAs(whole, "POST", SEND, "refused").refused(403, ErrorCode.ACCESS_DENIED);

        queue.permissions().allow("alice", Rights.SEND);
        String lease = callAs(receiving, "POST", RECEIVE, "").lease();
        callAs(receiving, "POST", STREAM + "?keyQueue=q", "{\"lease\":\"" + lease + "\"}\n")
                .expect(200);
        callAs(whole, "POST", SEND, "b").expect(201);
        assertThat(bodies()).containsExactly("b");
    }

    private Site.Answer callAs(String token, String method, String target, String body) throws Exception {
        return Site.send(site.request(target)
                .setHeader("Authorization", "Bearer " + token)
                .header("Idempotency-Key", "k")
                .method(method, HttpRequest.BodyPublishers.ofString(body)));
    }

    @Test
    void aSequenceTakesEachNumberOnceAndSkipsNone() throws Exception {
        numbered(SEND, "a", 1).expect(201);
        String id = numbered(SEND, "b", 2).expect(201).at("/id");
        assertThat(numbered(SEND, "b", 2).at("/id")).isEqualTo(id);
        numbered(SEND, "d", 4).refused(409, ErrorCode.POSITION_MISMATCH);
        numbered(SEND, "z", 0).refused(400, ErrorCode.INVALID_PARAMETER);
        site.call("POST", SEND, "z", "Idempotency-Sequence", "3").refused(400, ErrorCode.INVALID_PARAMETER);
        assertThat(bodies()).containsExactly("a", "b");
    }

    @Test
    void aPreparedOneOutlivesARestartUntilItIsDecided() throws Exception {
        site.json("POST", STREAM + "?prepare=X1", leased("old") + message("new"))
                .expect(200);
        site.json("POST", STREAM + "?prepare=x2", message("forced")).expect(200);
        restart(Bounds.STANDARD);
        assertThat(bodies()).isEmpty();
        site.post("/api/prepared/decide?xid=X1&decision=commit").expect(200);
        site.post("/api/prepared/decide?xid=X1&decision=commit").refused(404, ErrorCode.NOT_FOUND);
        site.post("/api/prepared/resolve?xid=x2&decision=rollback").expect(200);
        assertThat(site.post("/api/prepared/decide?xid=x2&decision=commit").at("/forced"))
                .isEqualTo("rollback");
        assertThat(bodies()).containsExactly("new");
    }
}
