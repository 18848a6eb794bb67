package io.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.Host;
import io.lanner.net.Certificates;
import io.lanner.net.OwnAddresses;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.ECGenParameterSpec;
import java.util.Base64;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** What HTTP and AMQP show off loopback: the data directory's PEM files, which are made if there are none. */
final class ServerCertificate {
    private static final String CERTIFICATE = "tls.crt";
    private static final String KEY = "tls.key";
    private static final int PEM_LINE = 64;

    private ServerCertificate() {}

    static KeyManagerFactory load(Path directory, Host host, InetSocketAddress bound, List<String> advertised) {
        try {
            if (Files.notExists(directory.resolve(CERTIFICATE))) {
                make(host, hosts(host, bound, advertised));
            }
            Certificate[] chain = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(
                            pemIn(directory.resolve(CERTIFICATE)).getBytes(UTF_8)))
                    .toArray(Certificate[]::new);
            PrivateKey key = keyIn(pemIn(directory.resolve(KEY)));
            checkPair(key, chain);
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("server", key, new char[0], chain);
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, new char[0]);
            return keys;
        } catch (IOException | GeneralSecurityException | IllegalStateException e) {
            throw new MessageQueueException(
                    ErrorCode.DATA_DIRECTORY_UNUSABLE,
                    "cannot use " + CERTIFICATE + " and " + KEY + " in " + directory + " (" + e.getMessage()
                            + "); mend them, or delete both to have new ones made",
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

    /** The key comes first, so that a crash leaves no certificate without one. */
    private static void make(Host host, List<String> hosts) throws GeneralSecurityException, IOException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair keys = generator.generateKeyPair();
        BiConsumer<String, String> files = host.inside().fileWriter();
        files.accept(KEY, pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
        files.accept(CERTIFICATE, pem("CERTIFICATE", Certificates.selfSigned(keys, hosts, System.currentTimeMillis())));
    }

    private static String pem(String kind, byte[] content) {
        return "-----BEGIN " + kind + "-----\n"
                + Base64.getMimeEncoder(PEM_LINE, new byte[] {'\n'}).encodeToString(content) + "\n-----END " + kind
                + "-----\n";
    }

    private static String pemIn(Path file) throws IOException {
        return Files.readString(file).replace("\uFEFF", "").strip();
    }

    private static PrivateKey keyIn(String pem) throws IOException {
        try (PEMParser parser = new PEMParser(new StringReader(pem))) {
            for (Object part; (part = parser.readObject()) != null; ) {
                if ((part instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : part) instanceof PrivateKeyInfo key) {
                    return new JcaPEMKeyConverter()
                            .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
                            .getPrivateKey(key);
                }
            }
            throw new IOException("there is no private key in PEM, or it has a password");
        }
    }

    /** Otherwise it would show only as a failed handshake. */
    private static void checkPair(PrivateKey key, Certificate[] chain) throws GeneralSecurityException {
        if (chain.length == 0) {
            throw new GeneralSecurityException("there is no certificate in PEM");
        }
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "EC" -> "SHA256withECDSA";
                    case "RSA" -> "SHA256withRSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] proof = signature.sign();
        signature.initVerify(chain[0].getPublicKey());
        if (!signature.verify(proof)) {
            throw new GeneralSecurityException("the key is not the certificate's");
        }
    }
}
