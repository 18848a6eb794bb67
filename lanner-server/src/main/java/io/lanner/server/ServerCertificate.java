package io.lanner.server;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.Host;
import io.lanner.net.Certificates;
import io.lanner.net.OwnAddresses;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;

/** What HTTP and AMQP show off loopback: the data directory's PEM files, which are made if there are none. */
final class ServerCertificate {
    private static final String CERTIFICATE = "tls.crt";
    private static final String KEY = "tls.key";

    private ServerCertificate() {}

    static KeyManagerFactory load(Path directory, Host host, InetSocketAddress bound, List<String> advertised) {
        Path certificateFile = directory.resolve(CERTIFICATE);
        Path keyFile = directory.resolve(KEY);
        try {
            // One alone, or a link that leads nowhere, is the operator's and must not be written over.
            if (Files.notExists(certificateFile, NOFOLLOW_LINKS) && Files.notExists(keyFile, NOFOLLOW_LINKS)) {
                make(host, hosts(host, bound, advertised));
            }
            List<X509Certificate> chain = Pem.certificatesIn(certificateFile);
            PrivateKey key = Pem.keyIn(keyFile);
            checkChain(key, chain);
            warnIfOutOfDate(chain.get(0), certificateFile);
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("server", key, new char[0], chain.toArray(X509Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, new char[0]);
            return keys;
        } catch (IOException | GeneralSecurityException e) {
            throw new MessageQueueException(
                    ErrorCode.DATA_DIRECTORY_UNUSABLE,
                    "cannot set up TLS in " + directory + ": " + e.getMessage() + "; mend that, or delete "
                            + CERTIFICATE + " and " + KEY + " to have new ones made",
                    e);
        }
    }

    private static List<String> hosts(Host host, InetSocketAddress bound, List<String> advertised) {
        Stream<String> dialled = Stream.concat(advertised.stream(), new OwnAddresses(bound).get().stream())
                .map(address -> address.replaceAll(":\\d+$|[\\[\\]]", ""));
        return Stream.concat(Stream.of(host.name(), "localhost", "127.0.0.1", "::1"), dialled)
                .filter(name -> name.matches("[\\w.:-]+"))
                .distinct()
                .toList();
    }

    private static void make(Host host, List<String> hosts) throws GeneralSecurityException, IOException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair keys = generator.generateKeyPair();
        byte[] certificate = Certificates.selfSigned(keys, hosts, System.currentTimeMillis());
        BiConsumer<String, String> files = host.inside().fileWriter();
        files.accept(KEY, Pem.encode("PRIVATE KEY", keys.getPrivate().getEncoded()));
        files.accept(CERTIFICATE, Pem.encode("CERTIFICATE", certificate));
    }

    /** Otherwise these would show only as failed handshakes. */
    private static void checkChain(PrivateKey key, List<X509Certificate> chain) throws GeneralSecurityException {
        if (!isKeyOf(key, chain.get(0))) {
            throw new GeneralSecurityException(KEY + " is not the key of the first certificate in " + CERTIFICATE + ", "
                    + chain.get(0).getSubjectX500Principal());
        }
        for (int i = 1; i < chain.size(); i++) {
            if (!chain.get(i - 1).getIssuerX500Principal().equals(chain.get(i).getSubjectX500Principal())) {
                throw new GeneralSecurityException(
                        "certificate " + (i + 1) + " in " + CERTIFICATE + " is not the issuer of the one before it");
            }
        }
    }

    private static boolean isKeyOf(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        if (!key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
            return false;
        }
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "EC" -> "SHA256withECDSA";
                    case "RSA" -> "SHA256withRSA";
                    case "EdDSA" -> "EdDSA";
                    default ->
                        throw new GeneralSecurityException(
                                KEY + " is of the kind " + key.getAlgorithm() + ", and has to be RSA, EC or EdDSA");
                });
        byte[] sample = certificate.getEncoded(); // JDK 17 verifies no EdDSA signature of nothing.
        signature.initSign(key);
        signature.update(sample);
        byte[] proof = signature.sign();
        try {
            signature.initVerify(certificate.getPublicKey());
            signature.update(sample);
            return signature.verify(proof);
        } catch (SignatureException | InvalidKeyException ofAnotherSize) {
            return false;
        }
    }

    /** Only a warning, since the queues and the other machines do not depend on it. */
    private static void warnIfOutOfDate(X509Certificate certificate, Path file) {
        try {
            certificate.checkValidity();
        } catch (CertificateException e) {
            System.getLogger(ServerCertificate.class.getName())
                    .log(
                            Level.WARNING,
                            file + " is valid only from "
                                    + certificate.getNotBefore().toInstant() + " to "
                                    + certificate.getNotAfter().toInstant() + "; clients will refuse it");
        }
    }
}
