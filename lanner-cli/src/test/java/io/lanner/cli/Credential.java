package io.lanner.cli;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** A key and its certificate for 127.0.0.1, as an operator would get them from an authority. */
record Credential(KeyPair keys, X509CertificateHolder certificate) {
    static Credential root() throws GeneralSecurityException, IOException, OperatorCreationException {
        KeyPair keys = generate("EC");
        return sign("CN=root", keys, new X500Name("CN=root"), keys, true);
    }

    Credential issueAuthority() throws GeneralSecurityException, IOException, OperatorCreationException {
        return sign("CN=intermediate", generate("EC"), certificate.getSubject(), keys, true);
    }

    Credential issue(String algorithm) throws GeneralSecurityException, IOException, OperatorCreationException {
        return sign("CN=server", generate(algorithm), certificate.getSubject(), keys, false);
    }

    /** Its key and certificate, with the password {@code secret}. */
    KeyStore store() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("own", keys.getPrivate(), "secret".toCharArray(), new X509Certificate[] {x509()});
        return store;
    }

    X509Certificate x509() throws GeneralSecurityException {
        return new JcaX509CertificateConverter().getCertificate(certificate);
    }

    /** Shows this, and trusts that authority. */
    SSLContext context(Credential authority) throws GeneralSecurityException, IOException {
        KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        own.init(store(), "secret".toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(authority.store());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    String certificatePem() throws IOException {
        return pem("CERTIFICATE", certificate.getEncoded());
    }

    String keyPem() throws IOException {
        return pem("PRIVATE KEY", keys.getPrivate().getEncoded());
    }

    /** As {@code openssl genrsa -traditional} and {@code openssl ecparam -genkey} write it. */
    String olderKeyPem() throws IOException {
        PrivateKeyInfo key = PrivateKeyInfo.getInstance(keys.getPrivate().getEncoded());
        if (keys.getPrivate().getAlgorithm().equals("RSA")) {
            return pem("RSA PRIVATE KEY", key.getPrivateKey().getOctets());
        }
        BigInteger secret = ECPrivateKey.getInstance(key.parsePrivateKey()).getKey();
        return pem("EC PARAMETERS", SECObjectIdentifiers.secp256r1.getEncoded())
                + pem("EC PRIVATE KEY", new ECPrivateKey(256, secret, SECObjectIdentifiers.secp256r1).getEncoded());
    }

    static String pem(String kind, byte[] content) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(kind, content));
        }
        return text.toString();
    }

    private static KeyPair generate(String algorithm) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        if (!algorithm.equals("Ed25519")) {
            generator.initialize(algorithm.equals("RSA") ? 2048 : 256);
        }
        return generator.generateKeyPair();
    }

    private static Credential sign(String name, KeyPair keys, X500Name issuer, KeyPair issuerKeys, boolean authority)
            throws IOException, OperatorCreationException {
        Instant now = Instant.now();
        X509CertificateHolder certificate = new JcaX509v3CertificateBuilder(
                        issuer,
                        BigInteger.valueOf(System.nanoTime()).abs(),
                        Date.from(now.minus(Duration.ofDays(1))),
                        Date.from(now.plus(Duration.ofDays(1))),
                        new X500Name(name),
                        keys.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(authority))
                .addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(issuerKeys.getPrivate()));
        return new Credential(keys, certificate);
    }
}
