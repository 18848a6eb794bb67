package io.lanner.net;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.interfaces.EdECKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** Issues certificates, which the JDK cannot.  The only class here that needs Bouncy Castle. */
public final class Certificates {
    private static final Duration AUTHORITY_LIFE = Duration.ofDays(100 * 365);
    private static final Duration MACHINE_LIFE = Duration.ofDays(365);
    private static final Duration SELF_SIGNED_LIFE = Duration.ofDays(10 * 365);
    private static final Duration CLOCK_SLACK = Duration.ofDays(1);

    /** A common name has at most 64 UTF-16 units. It is for people to read: the key is what names a member. */
    private static final int NAME_LETTERS = 32;

    private Certificates() {}

    static byte[] ofAuthority(PrivateKey secret, PublicKey key, long nowMs)
            throws GeneralSecurityException, IOException {
        X500Name name = named("Lanner " + UUID.randomUUID());
        return sign(
                start(name, name, key, nowMs, AUTHORITY_LIFE)
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                        .addExtension(
                                Extension.keyUsage,
                                true,
                                new KeyUsage(KeyUsage.keyCertSign | KeyUsage.digitalSignature)),
                secret);
    }

    static byte[] ofMachine(X509Certificate authority, PrivateKey secret, String name, PublicKey key, long nowMs)
            throws GeneralSecurityException, IOException {
        X500Name issuer =
                X500Name.getInstance(authority.getSubjectX500Principal().getEncoded());
        return sign(
                start(issuer, named(name), key, nowMs, MACHINE_LIFE)
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                        .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature)),
                secret);
    }

    /** No clock has a part in judging it. */
    static byte[] ofReplicas(PrivateKey secret, PublicKey key) throws GeneralSecurityException, IOException {
        X500Name name = named("Lanner replicas");
        return sign(start(name, name, key, CLOCK_SLACK.toMillis(), AUTHORITY_LIFE), secret);
    }

    /** For clients outside the enterprise, which have to be given it. Each host is a name or an address. */
    public static byte[] selfSigned(KeyPair keys, List<String> hosts, long nowMs)
            throws GeneralSecurityException, IOException {
        X500Name name = named("Lanner " + hosts.get(0));
        GeneralName[] names = hosts.stream()
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        return sign(
                start(name, name, keys.getPublic(), nowMs, SELF_SIGNED_LIFE)
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names)),
                keys.getPrivate());
    }

    private static X500Name named(String name) {
        int[] letters = name.codePoints().limit(NAME_LETTERS).toArray();
        return new X500NameBuilder(BCStyle.INSTANCE)
                .addRDN(BCStyle.CN, new String(letters, 0, letters.length))
                .build();
    }

    private static X509v3CertificateBuilder start(
            X500Name issuer, X500Name subject, PublicKey key, long nowMs, Duration life) {
        Instant now = Instant.ofEpochMilli(nowMs);
        return new X509v3CertificateBuilder(
                issuer,
                new BigInteger(127, new SecureRandom()),
                Date.from(now.minus(CLOCK_SLACK)),
                Date.from(now.plus(life)),
                subject,
                SubjectPublicKeyInfo.getInstance(key.getEncoded()));
    }

    private static byte[] sign(X509v3CertificateBuilder certificate, PrivateKey secret)
            throws GeneralSecurityException, IOException {
        try {
            return certificate
                    .build(new JcaContentSignerBuilder(secret instanceof EdECKey ? "Ed25519" : JdkNotary.SIGNATURE)
                            .build(secret))
                    .getEncoded();
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
