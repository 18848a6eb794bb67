package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Whom a TLS client trusts, and what it shows. Nothing is read until it is needed. */
public final class TlsSettings {
    public static final TlsSettings STANDARD = new TlsSettings(null, null, "", null);

    private final @Nullable Path trusted;
    private final @Nullable Path keyStore;
    private final String password;
    private final @Nullable SSLContext given;

    private TlsSettings(@Nullable Path trusted, @Nullable Path keyStore, String password, @Nullable SSLContext given) {
        this.trusted = trusted;
        this.keyStore = keyStore;
        this.password = password;
        this.given = given;
    }

    public static TlsSettings of(SSLContext context) {
        return new TlsSettings(null, null, "", context);
    }

    /** Only the certificates in that PEM file, in place of the JDK's authorities. */
    public TlsSettings trusting(Path certificates) {
        return new TlsSettings(certificates, keyStore, password, null);
    }

    public TlsSettings showing(Path keyStore, String password) {
        return new TlsSettings(trusted, keyStore, password, null);
    }

    public boolean mayShowCertificate() {
        return keyStore != null || given != null;
    }

    public SSLContext context() {
        try {
            if (given != null) {
                return given;
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keyStore == null ? null : keys(keyStore), trusted == null ? null : trust(trusted), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "cannot set up TLS: " + e.getMessage(), e);
        }
    }

    private KeyManager[] keys(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        try (InputStream in = Files.newInputStream(file)) {
            store.load(in, password.toCharArray());
        } catch (IOException e) {
            throw new IOException(file + " is missing, is no PKCS#12 file, or has another password", e);
        }
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, password.toCharArray());
        return factory.getKeyManagers();
    }

    public static TrustManager[] trust(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (X509Certificate certificate : PemFiles.certificatesIn(file)) {
            store.setCertificateEntry(Integer.toString(store.size()), certificate);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }
}
