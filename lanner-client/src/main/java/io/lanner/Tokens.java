package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.Rights;
import io.lanner.core.TokenInfo;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Verifier;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Credentials for programs. A token acts as its user, and is quick to check. A user manages its own, and an administrator
 * anybody's.
 */
public final class Tokens {
    /** How long one is valid unless its maker says otherwise. */
    public static final Duration DEFAULT_VALIDITY = Duration.ofDays(90);

    private static final int SECRET_BYTES = 32;

    private final Session session;

    Tokens(Session session) {
        this.session = session;
    }

    /** Sorted by name, and with those that have expired. */
    public List<TokenInfo> list() {
        return Pages.all(
                TokenInfo::name,
                after -> session.call(new AccessRequest.ListTokens(after), Reply.Tokens.class)
                        .tokens());
    }

    /** Returns its secret, which cannot be had again. */
    public String create(String name, String user, Duration validity) {
        return create(name, user, validity, Map.of());
    }

    /**
     * The same, narrowed. It can use only those queues, and there only the rights that both the scope and its user have. The path
     * {@code *} is every queue.
     */
    public String create(String name, String user, Duration validity, Map<String, Rights> scope) {
        byte[] random = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(random);
        String secret = Protocol.TOKEN_PREFIX + HexFormat.of().formatHex(random);
        session.call(
                new AccessRequest.CreateToken(
                        name, user, scope, TimeUnit.MILLISECONDS.convert(validity), Verifier.ofRandom(secret)),
                Reply.Done.class);
        return secret;
    }

    /** Its connections end. */
    public void revoke(String name) {
        session.call(new AccessRequest.RevokeToken(name), Reply.Done.class);
    }
}
