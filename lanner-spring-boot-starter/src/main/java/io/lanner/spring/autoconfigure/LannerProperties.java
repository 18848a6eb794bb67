package io.lanner.spring.autoconfigure;

import io.lanner.core.QueueOptions;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * The {@code lanner.*} properties. None is named {@code lanner.data}, {@code lanner.user} or {@code lanner.password}, since Spring
 * would fill those from the variables that the command line uses.
 *
 * @param embedded Runs a queue manager in this application.
 * @param connect Connects to one that runs elsewhere on this machine.
 * @param queues Queues to make at start, unless they exist.
 * @param listenersAutoStartup Whether the listeners start with the application.
 * @param probeTimeout How long health checks and gauges wait for the queue manager.
 */
@ConfigurationProperties("lanner")
public record LannerProperties(
        @Nullable Embed embedded,
        @Nullable Connect connect,
        @DefaultValue List<Queue> queues,
        @DefaultValue("true") boolean listenersAutoStartup,
        @DefaultValue("1s") Duration probeTimeout) {

    /**
     * A queue manager in this application.
     *
     * @param directory Data directory, which is made if need be.
     * @param name Name of this machine in addresses. A new directory takes the host's name by default.
     * @param address Address to listen on for other machines. Loopback by default.
     * @param port Port to listen on. A free one by default.
     * @param quota Most that all queues together may hold. No limit by default.
     */
    public record Embed(
            @Nullable String directory,
            @Nullable String name,
            @Nullable InetAddress address,
            @Nullable Integer port,
            @Nullable DataSize quota) {}

    /**
     * A connection. The URL is a string because Spring prints a value that it cannot convert, and a mistaken one may hold a password.
     *
     * @param directory Data directory of a running queue manager. By default LANNER_DATA, or this user's standard directory.
     * @param url URL of a running queue manager, as lanner://host:port.
     * @param user User for the URL. By default LANNER_USER, or owner.
     * @param password Password for the URL. By default LANNER_PASSWORD.
     * @param reconnectTimeout How long calls wait for a lost queue manager to come back. 30 seconds by default.
     */
    public record Connect(
            @Nullable Path directory,
            @Nullable String url,
            @Nullable String user,
            @Nullable String password,
            @Nullable Duration reconnectTimeout) {
        @Override
        public String toString() {
            return "Connect[directory=" + directory + ", user=" + user + ", reconnectTimeout=" + reconnectTimeout + "]";
        }
    }

    /**
     * A queue. One that exists has to agree with whatever is stated.
     *
     * @param path Path of the queue, such as orders.
     * @param transactional Whether it keeps strict commit order.
     * @param label Description of the queue.
     * @param quota Most that it may hold.
     * @param journal Whether it keeps a copy of each message that is received.
     */
    public record Queue(
            String path,
            @Nullable Boolean transactional,
            @Nullable String label,
            @Nullable DataSize quota,
            @Nullable Boolean journal) {
        public Queue {
            Assert.hasText(path, "each of lanner.queues needs a path");
        }

        QueueOptions options() {
            QueueOptions options = QueueOptions.defaults();
            options = transactional == null ? options : options.withTransactional(transactional);
            options = label == null ? options : options.withLabel(label);
            options = quota == null ? options : options.withQuota(quota.toBytes());
            return journal == null ? options : options.withJournal(journal);
        }
    }
}
