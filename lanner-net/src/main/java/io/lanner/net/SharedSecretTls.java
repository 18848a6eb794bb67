package io.lanner.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;

/** Mutual TLS among those who know one secret. The JDK has no pre-shared keys, so each works the same key pair out of it. */
public final class SharedSecretTls {
    /** Anybody who dials is shown the public key, and can try guesses against it. */
    private static final int ITERATIONS = 50_000;

    private static final int KEY_BITS = 256;
    private static final String KEYS = "Ed25519";

    private final SSLContext context;
    private final byte[] seed;

    public SharedSecretTls(String secret) {
        try {
            seed = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(
                            secret.toCharArray(), "Lanner replicas".getBytes(UTF_8), ITERATIONS, KEY_BITS))
                    .getEncoded();
            KeyFactory factory = KeyFactory.getInstance(KEYS);
            PrivateKey own = factory.generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, seed));
            PublicKey key = factory.generatePublic(
                    new X509EncodedKeySpec(SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
                                    new Ed25519PrivateKeyParameters(seed).generatePublicKey())
                            .getEncoded()));
            X509Certificate certificate = JdkNotary.certificate(Bytes.of(Certificates.ofReplicas(own, key)));
            context = SSLContext.getInstance("TLSv1.3");
            context.init(
                    new KeyManager[] {new OwnKey(own, List.of(certificate))},
                    new TrustManager[] {new SignedBy(key)},
                    null);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("TLS among replicas cannot be set up", e);
        }
    }

    /** Another secret that follows from this one, and tells nothing of it. */
    public String derive(String purpose) {
        return HexFormat.of().formatHex(Digests.sha256(Bytes.of(seed), Bytes.of(purpose.getBytes(UTF_8))));
    }

    /** Returns once the other end has proved that it knows the secret. */
    public Socket secure(Socket plain, boolean dials) throws IOException {
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(plain, null, plain.getPort(), true);
        socket.setUseClientMode(dials);
        socket.setEnabledProtocols(Tls.PROTOCOLS);
        socket.setEnabledCipherSuites(Tls.CIPHERS);
        socket.setNeedClientAuth(true);
        socket.startHandshake();
        return socket;
    }
}
