package io.lanner.spring.autoconfigure;

import io.lanner.ConnectOptions;
import io.lanner.DataDirectories;
import io.lanner.QueueManager;
import io.lanner.core.Trustees;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Opens the queue manager that the properties describe, and refuses properties that describe two. */
final class QueueManagers {
    private QueueManagers() {}

    static QueueManager open(LannerProperties properties) {
        LannerProperties.Embed embedded = properties.embedded();
        LannerProperties.Connect connect = properties.connect();
        if (embedded != null) {
            Assert.state(
                    connect == null,
                    "lanner.embedded.* and lanner.connect.* are both set; an application either runs a queue manager or connects to one");
            return embed(embedded);
        }
        return connect == null ? QueueManager.connect() : connect(connect);
    }

    static void ensureQueues(QueueManager manager, LannerProperties properties) {
        properties.queues().forEach(queue -> manager.ensureQueue(queue.path(), queue.options()));
    }

    private static QueueManager embed(LannerProperties.Embed embedded) {
        EmbeddedOptions options = EmbeddedOptions.defaults()
                .withListener(new InetSocketAddress(
                        Objects.requireNonNullElse(embedded.address(), InetAddress.getLoopbackAddress()),
                        Objects.requireNonNullElse(embedded.port(), 0)));
        options = embedded.name() == null ? options : options.withName(embedded.name());
        options = embedded.quota() == null
                ? options
                : options.withQuota(embedded.quota().toBytes());
        return Embedded.open(directory(embedded.directory()), options);
    }

    private static QueueManager connect(LannerProperties.Connect connect) {
        ConnectOptions options = ConnectOptions.defaults();
        options =
                connect.reconnectTimeout() == null ? options : options.withReconnectTimeout(connect.reconnectTimeout());
        if (connect.url() == null) {
            Assert.state(
                    connect.user() == null && connect.password() == null,
                    "lanner.connect.user and lanner.connect.password need lanner.connect.url; through a directory the application connects as the owner");
            return QueueManager.connect(
                    Objects.requireNonNullElseGet(connect.directory(), DataDirectories::standard), options);
        }
        Assert.state(
                connect.directory() == null, "lanner.connect.url and lanner.connect.directory are both set; keep one");
        String user = orVariable(connect.user(), "LANNER_USER", Trustees.OWNER);
        String password = orVariable(connect.password(), "LANNER_PASSWORD", "");
        Assert.state(
                !password.isBlank() || System.getenv("LANNER_KEYSTORE") != null,
                "lanner.connect.url needs lanner.connect.password, or LANNER_PASSWORD");
        return QueueManager.connect(url(connect.url()), options.withCredential(user, password));
    }

    /** Spring's own conversion to a path tries the class path first, where data does not belong. */
    private static Path directory(@Nullable String value) {
        if (value == null || value.isBlank()) {
            throw new IllegalStateException("lanner.embedded.directory has to name a directory");
        }
        return Path.of(value);
    }

    @SuppressWarnings("UnusedException") // The cause quotes the URL, which may hold a password.
    private static URI url(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new IllegalStateException("lanner.connect.url is lanner://host:port and nothing more");
        }
    }

    private static String orVariable(@Nullable String value, String variable, String fallback) {
        return value != null ? value : Objects.requireNonNullElse(System.getenv(variable), fallback);
    }
}
