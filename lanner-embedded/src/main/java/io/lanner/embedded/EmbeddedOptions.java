package io.lanner.embedded;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.engine.link.Addresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a queue manager is run. Immutable. */
public final class EmbeddedOptions {
    private static final int LONGEST_NAME = 256;

    final @Nullable String name;
    final @Nullable InetSocketAddress listener;
    final long quota;
    final boolean create;
    final List<String> advertised;
    final boolean forwards;

    private EmbeddedOptions(
            @Nullable String name,
            @Nullable InetSocketAddress listener,
            long quota,
            boolean create,
            List<String> advertised,
            boolean forwards) {
        this.name = name;
        this.listener = listener;
        this.quota = quota;
        this.create = create;
        this.advertised = advertised;
        this.forwards = forwards;
    }

    /** Makes the directory if need be, listens on a free loopback port, and has no quota. */
    public static EmbeddedOptions defaults() {
        return new EmbeddedOptions(
                null,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                QueueOptions.NO_QUOTA,
                true,
                List.of(),
                true);
    }

    /** Where it listens, if it does. */
    public Optional<InetSocketAddress> listener() {
        return Optional.ofNullable(listener);
    }

    /** The machine's name in addresses. It is remembered; a new directory takes the host's name by default. */
    public EmbeddedOptions withName(String name) {
        boolean fit = !name.isEmpty() && name.length() <= LONGEST_NAME && Character.isLetterOrDigit(name.charAt(0));
        for (int i = 0; fit && i < name.length(); i++) {
            fit = Character.isLetterOrDigit(name.charAt(i)) || "-_.".indexOf(name.charAt(i)) >= 0;
        }
        if (!fit) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a machine's name is 1 to " + LONGEST_NAME + " letters, digits, - _ or . such as store-7");
        }
        return new EmbeddedOptions(name, listener, quota, create, advertised, forwards);
    }

    /**
     * Where other machines dial it; this machine's programs always use loopback, on the same port. Port 0 picks a free
     * one, which a member of an enterprise keeps for as long as it can.
     */
    public EmbeddedOptions withListener(InetSocketAddress address) {
        return new EmbeddedOptions(name, address, quota, create, advertised, forwards);
    }

    /** Opens no port, so that only this JVM can use the queue manager. */
    public EmbeddedOptions withoutListener() {
        return new EmbeddedOptions(name, null, quota, create, advertised, forwards);
    }

    /** The most that all queues together may hold, in bytes. */
    public EmbeddedOptions withQuota(long bytes) {
        return new EmbeddedOptions(
                name,
                listener,
                QueueOptions.defaults().withQuota(bytes).quota().orElseThrow(),
                create,
                advertised,
                forwards);
    }

    /** Whether a missing data directory is made, rather than an error. */
    public EmbeddedOptions withCreate(boolean create) {
        return new EmbeddedOptions(name, listener, quota, create, advertised, forwards);
    }

    /** What it tells other machines to dial, each as {@code host:port}, where that is not what it listens on. */
    public EmbeddedOptions withAdvertised(List<String> addresses) {
        return new EmbeddedOptions(name, listener, quota, create, Addresses.standard(addresses), forwards);
    }

    /** With false it dials no machine by itself, and outgoing messages wait for a later run. */
    public EmbeddedOptions withForwarding(boolean forwards) {
        return new EmbeddedOptions(name, listener, quota, create, advertised, forwards);
    }
}
