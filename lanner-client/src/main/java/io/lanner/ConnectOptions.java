package io.lanner;

import io.lanner.client.TlsSettings;
import io.lanner.core.Trustees;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** How to connect to a queue manager over TCP. Immutable. The credential and TLS are for a URL. */
public final class ConnectOptions {
    final String user;
    final String password;
    final TlsSettings tls;
    final Duration reconnectTimeout;

    private ConnectOptions(String user, String password, TlsSettings tls, Duration reconnectTimeout) {
        this.user = user;
        this.password = password;
        this.tls = tls;
        this.reconnectTimeout = reconnectTimeout;
    }

    /** What this process's environment says, as {@link #from} describes it. */
    public static ConnectOptions defaults() {
        return from(System.getenv());
    }

    /**
     * The credential in {@code LANNER_USER} (default {@code owner}) and {@code LANNER_PASSWORD}, the files that {@code LANNER_TRUST}
     * and {@code LANNER_KEYSTORE} name, the latter's {@code LANNER_KEYSTORE_PASSWORD}, and 30 seconds.
     */
    public static ConnectOptions from(Map<String, String> environment) {
        String user = environment.getOrDefault("LANNER_USER", "");
        String trust = environment.getOrDefault("LANNER_TRUST", "");
        String keyStore = environment.getOrDefault("LANNER_KEYSTORE", "");
        ConnectOptions options = new ConnectOptions(
                user.isEmpty() ? Trustees.OWNER : user,
                environment.getOrDefault("LANNER_PASSWORD", ""),
                TlsSettings.STANDARD,
                Duration.ofSeconds(30));
        options = trust.isEmpty() ? options : options.withTrust(Path.of(trust));
        return keyStore.isEmpty()
                ? options
                : options.withKeyStore(Path.of(keyStore), environment.getOrDefault("LANNER_KEYSTORE_PASSWORD", ""));
    }

    /** The user {@code owner} has the text of {@code owner.token} as its password. */
    public ConnectOptions withCredential(String user, String password) {
        return new ConnectOptions(user, password, tls, reconnectTimeout);
    }

    /** What {@link Tokens#create} returned. */
    public ConnectOptions withToken(String token) {
        return withCredential(Trustees.OWNER, token);
    }

    /** Trusts the certificates in a PEM file, in place of the JDK's authorities. */
    public ConnectOptions withTrust(Path certificates) {
        return new ConnectOptions(user, password, tls.trusting(certificates), reconnectTimeout);
    }

    /** Shows the certificate in a PKCS#12 file. It signs its user in, unless a password is given too. */
    public ConnectOptions withKeyStore(Path file, String filePassword) {
        return new ConnectOptions(user, password, tls.showing(file, filePassword), reconnectTimeout);
    }

    /** In place of the two above. */
    public ConnectOptions withTls(SSLContext context) {
        return new ConnectOptions(user, password, TlsSettings.of(context), reconnectTimeout);
    }

    /** How long calls wait for a lost queue manager to come back before they fail. The next call tries afresh. */
    public ConnectOptions withReconnectTimeout(Duration timeout) {
        return new ConnectOptions(user, password, tls, timeout);
    }
}
