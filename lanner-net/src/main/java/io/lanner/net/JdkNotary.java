package io.lanner.net;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Notary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;

/** ECDSA on P-256, with X.509 certificates. */
public final class JdkNotary implements Notary {
    static final String SIGNATURE = "SHA256withECDSA";
    private static final String KEYS = "EC";

    @Override
    public Keys newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(KEYS);
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            return new Keys(
                    Bytes.of(pair.getPrivate().getEncoded()),
                    Bytes.of(pair.getPublic().getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no P-256", e);
        }
    }

    @Override
    public Bytes found(Keys authority, long nowMs) {
        return issue(() -> Certificates.ofAuthority(privateKey(authority.secret()), publicKey(authority.key()), nowMs));
    }

    @Override
    public Bytes certify(Bytes authority, Bytes authoritySecret, String name, Bytes key, long nowMs) {
        return issue(() -> Certificates.ofMachine(
                certificate(authority), privateKey(authoritySecret), name, publicKey(key), nowMs));
    }

    private interface Issuing {
        byte[] run() throws GeneralSecurityException, IOException;
    }

    private static Bytes issue(Issuing issuing) {
        try {
            return Bytes.of(issuing.run());
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "no certificate can be issued for that key: " + e, e);
        } catch (NoClassDefFoundError e) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a controller issues certificates; add org.bouncycastle:bcpkix-jdk18on to this program, or use: lanner serve",
                    e);
        }
    }

    @Override
    public Bytes sign(Bytes authoritySecret, Bytes text) {
        try {
            Signature signature = Signature.getInstance(SIGNATURE);
            signature.initSign(privateKey(authoritySecret));
            signature.update(text.toArray());
            return Bytes.of(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the enterprise's key cannot sign", e);
        }
    }

    @Override
    public boolean verify(Bytes authority, Bytes text, Bytes signed) {
        try {
            Signature signature = Signature.getInstance(SIGNATURE);
            signature.initVerify(certificate(authority).getPublicKey());
            signature.update(text.toArray());
            return signature.verify(signed.toArray());
        } catch (GeneralSecurityException garbled) {
            return false;
        }
    }

    static PrivateKey privateKey(Bytes encoded) throws GeneralSecurityException {
        return KeyFactory.getInstance(KEYS).generatePrivate(new PKCS8EncodedKeySpec(encoded.toArray()));
    }

    private static PublicKey publicKey(Bytes encoded) throws GeneralSecurityException {
        return KeyFactory.getInstance(KEYS).generatePublic(new X509EncodedKeySpec(encoded.toArray()));
    }

    static X509Certificate certificate(Bytes encoded) throws CertificateException {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(encoded.toArray()));
    }
}
