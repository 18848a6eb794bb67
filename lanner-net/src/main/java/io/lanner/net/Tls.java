package io.lanner.net;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Network;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's TLS, set up with one machine's credentials. It checks that the enterprise signed the other end's
 * certificate. Which key may come in is for the engine's roster to say, and no clock has a part in that.
 */
final class Tls {
    private static final String[] PROTOCOLS = {"TLSv1.3"};
    private static final String[] CIPHERS = {"TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384"};

    private final SSLContext context;

    /** Without credentials it dials anybody, and the engine compares the key with that in its token. */
    Tls(Network.@Nullable Credentials credentials) {
        try {
            KeyManager[] keys = credentials == null ? new KeyManager[0] : new KeyManager[] {new OwnKey(credentials)};
            PublicKey authority = credentials == null
                    ? null
                    : JdkNotary.certificate(credentials.authority()).getPublicKey();
            context = SSLContext.getInstance(PROTOCOLS[0]);
            context.init(keys, new TrustManager[] {new SignedBy(authority)}, null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("TLS 1.3 cannot be set up", e);
        }
    }

    SSLEngine engine(boolean dials) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(dials);
        engine.setEnabledProtocols(PROTOCOLS);
        engine.setEnabledCipherSuites(CIPHERS);
        engine.setWantClientAuth(!dials); // A machine that joins has no certificate yet.
        return engine;
    }

    /** Empty if the other end showed no certificate. */
    static Bytes keyOf(SSLSession session) {
        try {
            return Bytes.of(session.getPeerCertificates()[0].getPublicKey().getEncoded());
        } catch (SSLPeerUnverifiedException anonymous) {
            return Bytes.EMPTY;
        }
    }

    private static final class OwnKey extends X509ExtendedKeyManager {
        private static final String ALIAS = "machine";

        private final PrivateKey secret;
        private final X509Certificate certificate;

        OwnKey(Network.Credentials credentials) throws GeneralSecurityException {
            secret = JdkNotary.privateKey(credentials.secret());
            certificate = JdkNotary.certificate(credentials.certificate());
        }

        @Override
        public String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
            return ALIAS;
        }

        @Override
        public String chooseEngineServerAlias(String type, Principal[] issuers, SSLEngine engine) {
            return ALIAS;
        }

        @Override
        public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
            return ALIAS;
        }

        @Override
        public String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
            return ALIAS;
        }

        @Override
        public String[] getClientAliases(String type, Principal[] issuers) {
            return new String[] {ALIAS};
        }

        @Override
        public String[] getServerAliases(String type, Principal[] issuers) {
            return new String[] {ALIAS};
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return new X509Certificate[] {certificate};
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return secret;
        }
    }

    private static final class SignedBy extends X509ExtendedTrustManager {
        private final @Nullable PublicKey authority;

        SignedBy(@Nullable PublicKey authority) {
            this.authority = authority;
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            try {
                if (authority != null) {
                    chain[0].verify(authority);
                }
            } catch (GeneralSecurityException e) {
                throw new CertificateException("its certificate is not from this enterprise", e);
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
