package io.lanner.net;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Notary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAKeyGenParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.Cipher;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import org.jspecify.annotations.Nullable;

/** ECDSA on P-256 with X.509 certificates, and RSA-OAEP for wrapping keys. */
public final class JdkNotary implements Notary {
    static final String SIGNATURE = "SHA256withECDSA";
    private static final String KEYS = "EC";
    private static final String SEALING_KEYS = "RSA";
    private static final int SEALING_BITS = 3072;
    private static final OAEPParameterSpec OAEP =
            new OAEPParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, PSource.PSpecified.DEFAULT);

    @Override
    public Keys newKeys() {
        return generate(KEYS, new ECGenParameterSpec("secp256r1"));
    }

    @Override
    public Keys newSealingKeys() {
        return generate(SEALING_KEYS, new RSAKeyGenParameterSpec(SEALING_BITS, RSAKeyGenParameterSpec.F4));
    }

    private static Keys generate(String algorithm, AlgorithmParameterSpec size) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(size);
            KeyPair pair = generator.generateKeyPair();
            return new Keys(
                    Bytes.of(pair.getPrivate().getEncoded()),
                    Bytes.of(pair.getPublic().getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java cannot make " + algorithm + " keys", e);
        }
    }

    @Override
    public Bytes wrap(Bytes sealingKey, Bytes symmetricKey) {
        try {
            Key key = KeyFactory.getInstance(SEALING_KEYS).generatePublic(new X509EncodedKeySpec(sealingKey.toArray()));
            return oaep(Cipher.ENCRYPT_MODE, key, symmetricKey);
        } catch (GeneralSecurityException e) {
            throw new MessageQueueException(
                    ErrorCode.ENCRYPTION_USAGE,
                    "the destination's key is unusable; run there: lanner identity rotate",
                    e);
        }
    }

    @Override
    public @Nullable Bytes unwrap(Bytes sealingSecret, Bytes wrapped) {
        try {
            Key key = KeyFactory.getInstance(SEALING_KEYS)
                    .generatePrivate(new PKCS8EncodedKeySpec(sealingSecret.toArray()));
            return oaep(Cipher.DECRYPT_MODE, key, wrapped);
        } catch (GeneralSecurityException notForThisKey) {
            return null;
        }
    }

    private static Bytes oaep(int mode, Key key, Bytes input) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPPadding");
        cipher.init(mode, key, OAEP);
        return Bytes.of(cipher.doFinal(input.toArray()));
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
    public Bytes sign(Bytes secret, Bytes text) {
        try {
            Signature signature = Signature.getInstance(SIGNATURE);
            signature.initSign(privateKey(secret));
            signature.update(text.toArray());
            return Bytes.of(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a key of this machine's cannot sign", e);
        }
    }

    @Override
    public boolean verify(Bytes authority, Bytes text, Bytes signed) {
        try {
            return isSignedBy(Bytes.of(certificate(authority).getPublicKey().getEncoded()), text, signed);
        } catch (CertificateException garbled) {
            return false;
        }
    }

    @Override
    public boolean isSignedBy(Bytes key, Bytes text, Bytes signed) {
        try {
            Signature signature = Signature.getInstance(SIGNATURE);
            signature.initVerify(publicKey(key));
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
