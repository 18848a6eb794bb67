package io.lanner.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Verifier;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The secrets of one-time links to the console. Whoever can read the owner's token makes one without asking the queue manager, which
 * takes it once, within a few minutes, and only if it was made during its present run. For one thread.
 */
public final class SignInLinks {
    public static final String PREFIX = "lnl_";
    public static final Duration VALIDITY = Duration.ofMinutes(5);

    private static final int NONCE_BYTES = 12;
    private static final Pattern FORM =
            Pattern.compile(PREFIX + "(\\d{1,15})_(\\p{XDigit}{" + 2 * NONCE_BYTES + "})_\\p{XDigit}+");

    private final Bytes ownerToken;
    private final Map<String, Long> madeMsOfUsed = new HashMap<>();

    /** It only rises, so that setting the clock back revives none that has been forgotten. */
    private long oldestMs;

    public SignInLinks(Bytes ownerToken, long startMs) {
        this.ownerToken = ownerToken;
        this.oldestMs = startMs;
    }

    public static String make(Bytes ownerToken, long nowMs) {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        return sign(ownerToken, PREFIX + nowMs + "_" + HexFormat.of().formatHex(nonce));
    }

    /** Says whether it is good, and uses it up. */
    public boolean redeem(String secret, long nowMs) {
        Matcher parts = FORM.matcher(secret);
        if (!parts.matches()
                || !MessageDigest.isEqual(
                        secret.getBytes(UTF_8),
                        sign(ownerToken, secret.substring(0, parts.end(2))).getBytes(UTF_8))) {
            return false;
        }
        long madeMs = Long.parseLong(parts.group(1));
        long earliestMs = Math.max(oldestMs, nowMs - VALIDITY.toMillis());
        if (madeMs < earliestMs || madeMs > nowMs) {
            return false;
        }
        oldestMs = earliestMs;
        madeMsOfUsed.values().removeIf(ms -> ms < oldestMs);
        return madeMsOfUsed.putIfAbsent(parts.group(2), madeMs) == null;
    }

    private static String sign(Bytes ownerToken, String text) {
        return text + "_" + Digests.hex(Verifier.mac(ownerToken, Bytes.of(text.getBytes(UTF_8))));
    }
}
