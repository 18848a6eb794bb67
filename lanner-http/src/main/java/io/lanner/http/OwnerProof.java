package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.vertx.core.http.HttpServerRequest;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLSession;

/** Shows a local client that this is its queue manager, and not a stranger on a port that was left free, before it sends the owner's token. */
final class OwnerProof {
    private static final String ALGORITHM = "HmacSHA256";

    private OwnerProof() {}

    /** It covers the port and the certificate, so that a stranger cannot pass on the answer of the real one. */
    static String of(Bytes ownerToken, String challenge, HttpServerRequest request) {
        SSLSession tls = request.sslSession();
        String certificate = tls == null ? "" : Digests.fingerprint(tls.getLocalCertificates()[0]);
        String claim = "lanner-http " + request.localAddress().port() + " " + certificate + " " + challenge;
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(ownerToken.toArray(), ALGORITHM));
            return HexFormat.of().formatHex(mac.doFinal(claim.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }
}
