package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.Rights;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.access.Caller;
import io.lanner.gateway.SignInLinks;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConsoleAccessTest extends WithSite {
    private Site.Answer as(String authorization, String method, String target) throws Exception {
        return Site.send(site.request(target)
                .setHeader("Authorization", authorization)
                .method(method, HttpRequest.BodyPublishers.noBody()));
    }

    private String link(long madeMs) {
        return "Bearer " + SignInLinks.make(site.host.inside().ownerToken(), madeMs);
    }

    @Test
    void aLinkOpensOneSessionAndNothingElse() throws Exception {
        String link = link(System.currentTimeMillis());
        as(link, "GET", "/api/status").refused(401, ErrorCode.ACCESS_DENIED);

        String session =
                "Bearer " + as(link, "POST", "/api/session").expect(201).at("/token");

        assertThat(as(link, "POST", "/api/session").refused(401, ErrorCode.ACCESS_DENIED))
                .contains("lanner console");
        as(session, "GET", "/api/users").expect(200);
        as(session, "POST", "/api/session").refused(400, ErrorCode.INVALID_PARAMETER);
        as(session, "DELETE", "/api/session").expect(204);
        as(session, "GET", "/api/users").refused(401, ErrorCode.ACCESS_DENIED);
    }

    @Test
    void aLinkIsWorthlessIfItIsOldForgedOrFromBeforeARestart() throws Exception {
        Bytes token = site.host.inside().ownerToken();
        SignInLinks links = new SignInLinks(token, 1000);
        long lateMs = 1001 + SignInLinks.VALIDITY.toMillis();
        String used = SignInLinks.make(token, 1000);
        assertThat(links.redeem(used, 1000)).isTrue();

        assertThat(links.redeem(SignInLinks.make(token, 999), 1000)).isFalse();
        assertThat(links.redeem(SignInLinks.make(token, 1000), lateMs)).isFalse();
        assertThat(links.redeem(SignInLinks.make(token, 1000).replace("_1000_", "_2000_"), 2000))
                .isFalse();
        assertThat(links.redeem(SignInLinks.make(Bytes.of(new byte[32]), 1000), 1000))
                .isFalse();
        assertThat(links.redeem(SignInLinks.make(token, lateMs), lateMs)).isTrue();
        assertThat(links.redeem(used, 1000)).as("with the clock set back").isFalse();

        String earlier = link(System.currentTimeMillis());
        restart(Bounds.STANDARD);
        as(earlier, "POST", "/api/session").refused(401, ErrorCode.ACCESS_DENIED);
    }

    @Test
    void aSessionHasNoMoreRightsThanItsCredentialAndEndsWithIt() throws Exception {
        String token = site.manager.tokens().create("narrow", "owner", Duration.ofHours(1), Map.of("q", Rights.PEEK));
        String session =
                "Bearer " + as("Bearer " + token, "POST", "/api/session").at("/token");

        as(session, "GET", "/api/search?queue=q").expect(200);
        as(session, "POST", "/api/queue/purge?queue=q").refused(403, ErrorCode.ACCESS_DENIED);
        site.manager.tokens().revoke("narrow");
        as(session, "GET", "/api/search?queue=q").refused(401, ErrorCode.ACCESS_DENIED);
    }

    @Test
    void aSessionEndsWhenItIsIdleOldOrCrowdedOut() {
        Caller owner = site.host.inside().engine().owner();
        ConsoleSessions sessions = new ConsoleSessions();
        long idleMs = ConsoleSessions.IDLE.toMillis();

        assertThat(sessions.find(sessions.open(owner, 0), idleMs + 1)).isNull();
        String busy = sessions.open(owner, 0);
        for (long nowMs = idleMs; nowMs <= ConsoleSessions.LONGEST.toMillis(); nowMs += idleMs) {
            assertThat(sessions.find(busy, nowMs)).isEqualTo(owner);
        }
        assertThat(sessions.find(busy, ConsoleSessions.LONGEST.toMillis() + 1)).isNull();
        List<String> many = Stream.generate(() -> sessions.open(owner, 0))
                .limit(ConsoleSessions.PER_USER + 1)
                .toList();
        assertThat(many).filteredOn(secret -> sessions.find(secret, 0) == null).containsExactly(many.get(0));
    }

    @Test
    void aForeignHostGetsNothingEvenWithTheOwnersToken() throws Exception {
        for (String host : List.of(
                "evil.example", "localhost.evil.example:80", "127.0.0.1.evil.example", "evil.example@localhost", "")) {
            for (String request : List.of("GET /", "GET /health", "DELETE /api/queue?queue=q")) {
                assertThat(answerTo(request, host))
                        .as(host)
                        .startsWith("HTTP/1.1 421")
                        .contains("http-hosts");
            }
        }
        for (String host : List.of(
                "localhost:1", "LOCALHOST.", "127.0.0.1:18080", "[::1]:18080", "[::1]", "shop", "Queues.Example:443")) {
            assertThat(answerTo("GET /api/queue?queue=q", host)).as(host).startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void onlyTheConsolesOwnFilesAreServed() throws Exception {
        assertThat(site.get("/").expect(200).header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'");
        for (String path : List.of(
                "../openapi.json", "..%2fopenapi.json", "core/../../Job.class", "/etc/passwd", "missing.js", "")) {
            assertThat(answerTo("GET /console/" + path, "localhost")).as(path).startsWith("HTTP/1.1 404");
        }
    }

    @Test
    void aProblemCanBeAskedForWithTheStatus200() throws Exception {
        assertThat(site.call("GET", "/api/queue?queue=missing", "", "Prefer", "problem-in-body")
                        .expect(200)
                        .at("/status"))
                .isEqualTo("404");
    }

    private String answerTo(String request, String host) throws IOException {
        try (Wire wire = site.dial()) {
            return wire.write(request + " HTTP/1.1\r\nHost: " + host + "\r\nAuthorization: Bearer " + site.token
                            + "\r\n\r\n")
                    .answer();
        }
    }
}
