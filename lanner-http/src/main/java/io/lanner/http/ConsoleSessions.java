package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.lanner.engine.access.Caller;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is signed in to the console. A page holds its session's secret and sends it as a bearer token. A cookie would go to every other
 * port of the same host too. Sessions are only in memory, and end with the credential that opened them.
 */
final class ConsoleSessions {
    static final String PREFIX = "lns_";
    static final Duration IDLE = Duration.ofHours(1);
    static final Duration LONGEST = Duration.ofHours(12);
    static final int PER_USER = 32;

    private static final int SECRET_BYTES = 32;

    private static final class Session {
        final Caller caller;
        final long openedMs;
        long usedMs;

        Session(Caller caller, long nowMs) {
            this.caller = caller;
            this.openedMs = nowMs;
            this.usedMs = nowMs;
        }

        boolean isOver(long nowMs) {
            return caller.hasEnded() || nowMs - usedMs > IDLE.toMillis() || nowMs - openedMs > LONGEST.toMillis();
        }
    }

    /** By their secrets' hashes, the oldest first. */
    private final Map<String, Session> open = new LinkedHashMap<>();

    /** Returns the secret. A user's oldest makes way. */
    String open(Caller caller, long nowMs) {
        open.values().removeIf(session -> session.isOver(nowMs));
        List<Session> own = open.values().stream()
                .filter(session -> session.caller.name().equals(caller.name()))
                .toList();
        if (own.size() >= PER_USER) {
            open.values().remove(own.get(0));
        }
        byte[] random = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(random);
        String secret = PREFIX + HexFormat.of().formatHex(random);
        open.put(keyOf(secret), new Session(caller, nowMs));
        return secret;
    }

    @Nullable
    Caller find(String secret, long nowMs) {
        Session session = open.get(keyOf(secret));
        if (session == null || session.isOver(nowMs)) {
            close(secret);
            return null;
        }
        session.usedMs = nowMs;
        return session.caller;
    }

    void close(String secret) {
        open.remove(keyOf(secret));
    }

    private static String keyOf(String secret) {
        return Digests.hex(Bytes.of(secret.getBytes(UTF_8)));
    }
}
