package io.lanner.server;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.lanner.client.PemFiles;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.lanner.net.Certificates;
import io.lanner.net.OwnAddresses;
import io.lanner.net.OwnKey;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the server shows its clients: the operator's PEM files, or the data directory's. It follows changes to them. */
final class ServerCertificate implements AutoCloseable {
    private static final String CERTIFICATE = "tls.crt";
    private static final String KEY = "tls.key";
    private static final long LOOK_SECONDS = 1;

    private final System.Logger log = System.getLogger(ServerCertificate.class.getName());
    private final Path certificateFile;
    private final Path keyFile;
    private final OwnKey key;
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("lanner-certificate", true));
    private String lastSeen;
    private volatile String pem;

    private ServerCertificate(Path certificateFile, Path keyFile) throws IOException, GeneralSecurityException {
        this.certificateFile = certificateFile;
        this.keyFile = keyFile;
        this.lastSeen = digest();
        Pair pair = read();
        this.key = new OwnKey(pair.secret(), pair.chain());
        this.pem = pair.pem();
        Future<?> unused =
                watcher.scheduleWithFixedDelay(this::reloadIfChanged, LOOK_SECONDS, LOOK_SECONDS, TimeUnit.SECONDS);
    }

    private record Pair(PrivateKey secret, List<X509Certificate> chain) {
        String pem() throws GeneralSecurityException {
            return Pem.encode("CERTIFICATE", chain.get(0).getEncoded());
        }
    }

    /** The data directory's are made if there are none: for those names, and this machine's addresses. */
    static ServerCertificate load(
            Path directory, ServerOptions options, List<String> names, BiConsumer<String, String> files) {
        Optional<ServerOptions.TlsFiles> given = options.tls();
        Path certificateFile = given.map(ServerOptions.TlsFiles::certificate).orElse(directory.resolve(CERTIFICATE));
        Path keyFile = given.map(ServerOptions.TlsFiles::key).orElse(directory.resolve(KEY));
        try {
            // One alone, or a link that leads nowhere, is the operator's and must not be written over.
            if (given.isEmpty()
                    && Files.notExists(certificateFile, NOFOLLOW_LINKS)
                    && Files.notExists(keyFile, NOFOLLOW_LINKS)) {
                make(files, hosts(names, new InetSocketAddress(options.bind(), 1), options.advertised()));
            }
            return new ServerCertificate(certificateFile, keyFile);
        } catch (IOException | GeneralSecurityException e) {
            throw new MessageQueueException(
                    ErrorCode.DATA_DIRECTORY_UNUSABLE,
                    "cannot set up TLS in " + certificateFile.toAbsolutePath().getParent() + ": " + e.getMessage()
                            + "; mend that"
                            + (given.isEmpty()
                                    ? ", or delete " + CERTIFICATE + " and " + KEY + " to have new ones made"
                                    : ""),
                    e);
        }
    }

    OwnKey key() {
        return key;
    }

    /** The certificate that is shown now, without its chain. */
    String pem() {
        return pem;
    }

    @Override
    public void close() {
        watcher.shutdownNow();
    }

    /** The two files are replaced one after the other, so a pair that does not fit leaves the old one in use. */
    private void reloadIfChanged() {
        String seen = digest();
        try {
            if (!seen.equals(lastSeen)) {
                lastSeen = seen;
                Pair pair = read();
                key.replace(pair.secret(), pair.chain());
                pem = pair.pem();
                log.log(Level.INFO, "New connections are shown the new " + certificateFile);
            }
        } catch (IOException | GeneralSecurityException e) {
            log.log(Level.WARNING, "The earlier certificate stays in use: " + e.getMessage());
        }
    }

    private String digest() {
        try {
            return Digests.hex(Bytes.of(Files.readAllBytes(certificateFile)))
                    + Digests.hex(Bytes.of(Files.readAllBytes(keyFile)));
        } catch (IOException saidWhenItIsRead) {
            return "";
        }
    }

    private Pair read() throws IOException, GeneralSecurityException {
        List<X509Certificate> chain = PemFiles.certificatesIn(certificateFile);
        Pair pair = new Pair(Pem.keyIn(keyFile), chain);
        checkChain(pair.secret(), chain);
        warnIfOutOfDate(chain.get(0));
        return pair;
    }

    private static List<String> hosts(List<String> names, InetSocketAddress bound, List<String> advertised) {
        Stream<String> dialled = Stream.concat(advertised.stream(), new OwnAddresses(bound).get().stream())
                .map(address -> address.replaceAll(":\\d+$|[\\[\\]]", ""));
        return Stream.of(names.stream(), Stream.of("localhost", "127.0.0.1", "::1"), dialled)
                .flatMap(Function.identity())
                .filter(name -> name.matches("[\\w.:-]+"))
                .distinct()
                .toList();
    }

    private static void make(BiConsumer<String, String> files, List<String> hosts)
            throws GeneralSecurityException, IOException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair keys = generator.generateKeyPair();
        byte[] certificate = Certificates.selfSigned(keys, hosts, System.currentTimeMillis());

        files.accept(KEY, Pem.encode("PRIVATE KEY", keys.getPrivate().getEncoded()));
        files.accept(CERTIFICATE, Pem.encode("CERTIFICATE", certificate));
    }

    /** Otherwise these would show only as failed handshakes. */
    private void checkChain(PrivateKey key, List<X509Certificate> chain) throws GeneralSecurityException {
        if (!isKeyOf(key, chain.get(0))) {
            throw new GeneralSecurityException(keyFile.getFileName() + " is not the key of the first certificate in "
                    + certificateFile.getFileName() + ", " + chain.get(0).getSubjectX500Principal());
        }
        for (int i = 1; i < chain.size(); i++) {
            if (!chain.get(i - 1).getIssuerX500Principal().equals(chain.get(i).getSubjectX500Principal())) {
                throw new GeneralSecurityException("certificate " + (i + 1) + " in " + certificateFile.getFileName()
                        + " is not the issuer of the one before it");
            }
        }
    }

    private boolean isKeyOf(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        if (!key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
            return false;
        }
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "EC" -> "SHA256withECDSA";
                    case "RSA" -> "SHA256withRSA";
                    case "EdDSA" -> "EdDSA";
                    default ->
                        throw new GeneralSecurityException(keyFile.getFileName() + " is of the kind "
                                + key.getAlgorithm() + ", and has to be RSA, EC or EdDSA");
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
    private void warnIfOutOfDate(X509Certificate certificate) {
        try {
            certificate.checkValidity();
        } catch (CertificateException e) {
            log.log(
                    Level.WARNING,
                    certificateFile + " is valid only from "
                            + certificate.getNotBefore().toInstant() + " to "
                            + certificate.getNotAfter().toInstant() + "; clients will refuse it");
        }
    }
}
