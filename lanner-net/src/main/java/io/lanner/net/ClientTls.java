package io.lanner.net;

import io.lanner.core.wire.Digests;
import io.lanner.engine.access.Origin;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** The TLS that programs meet, on every listener. A client may show any certificate, and only one that a user has registered counts. */
public final class ClientTls {
    public static final List<String> PROTOCOLS = List.of("TLSv1.3", "TLSv1.2");

    private final OwnKey key;
    private final SSLContext context;

    public ClientTls(OwnKey key) {
        this.key = key;
        try {
            context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[] {key}, new TrustManager[] {trust()}, null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("TLS cannot be set up", e);
        }
    }

    public X509ExtendedKeyManager key() {
        return key;
    }

    public SSLContext context() {
        return context;
    }

    public TrustManager trust() {
        return new SignedBy(null);
    }

    public SSLEngine newEngine() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        engine.setEnabledProtocols(PROTOCOLS.toArray(String[]::new));
        engine.setWantClientAuth(true);
        return engine;
    }

    /** With no session, the connection is plain. A certificate that is out of date counts as none. */
    public static Origin originOf(String way, String address, @Nullable SSLSession session) {
        try {
            if (session != null && session.getPeerCertificates()[0] instanceof X509Certificate certificate) {
                certificate.checkValidity();
                return new Origin(way, address, true, Digests.fingerprint(certificate));
            }
        } catch (SSLPeerUnverifiedException | CertificateException none) {
            // It may still have a password.
        }
        return new Origin(way, address, session != null, "");
    }

    public static Origin originOf(String way, Channel channel) {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        return originOf(
                way,
                channel.remoteAddress() instanceof InetSocketAddress remote
                        ? NetUtil.toAddressString(remote.getAddress())
                        : "",
                tls == null ? null : tls.engine().getSession());
    }
}
