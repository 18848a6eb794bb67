package io.lanner;

import io.lanner.core.wire.Protocol;
import java.time.Duration;
import java.util.Objects;

/** How to connect to a queue manager over TCP. Immutable. */
public final class ConnectOptions {
    final String user;
    final String password;
    final Duration reconnectTimeout;

    private ConnectOptions(String user, String password, Duration reconnectTimeout) {
        this.user = user;
        this.password = password;
        this.reconnectTimeout = reconnectTimeout;
    }

    /** The credential in {@code LANNER_USER} (default {@code owner}) and {@code LANNER_PASSWORD}, and 30 seconds. */
    public static ConnectOptions defaults() {
        return new ConnectOptions(
                Objects.requireNonNullElse(System.getenv("LANNER_USER"), Protocol.OWNER),
                Objects.requireNonNullElse(System.getenv("LANNER_PASSWORD"), ""),
                Duration.ofSeconds(30));
    }

    /** For a URL. The user {@code owner} has the text of {@code owner.token} as its password. */
    public ConnectOptions withCredential(String user, String password) {
        return new ConnectOptions(user, password, reconnectTimeout);
    }

    /** How long calls wait for a lost queue manager to come back before they fail. The next call tries afresh. */
    public ConnectOptions withReconnectTimeout(Duration timeout) {
        return new ConnectOptions(user, password, timeout);
    }
}
