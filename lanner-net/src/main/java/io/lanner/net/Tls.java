package io.lanner.net;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.link.Network;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's TLS, set up with one machine's credentials. It checks that the enterprise signed the other end's
 * certificate. Which key may come in is for the engine's roster to say, and no clock has a part in that.
 */
final class Tls {
    static final String[] PROTOCOLS = {"TLSv1.3"};
    static final String[] CIPHERS = {"TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384"};

    private final SSLContext context;

    /** Without credentials it dials anybody, and the engine compares the key with that in its token. */
    Tls(Network.@Nullable Credentials credentials) {
        try {
            KeyManager[] keys = credentials == null
                    ? new KeyManager[0]
                    : new KeyManager[] {
                        new OwnKey(
                                JdkNotary.privateKey(credentials.secret()),
                                List.of(JdkNotary.certificate(credentials.certificate())))
                    };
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
        if (dials) {
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setServerNames(List.of(new SNIHostName(Protocol.LINK_NAME)));
            engine.setSSLParameters(parameters);
        }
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
}
