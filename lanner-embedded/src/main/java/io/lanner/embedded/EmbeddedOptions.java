package io.lanner.embedded;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** How a queue manager is run. Immutable. */
public final class EmbeddedOptions {
    private static final int LONGEST_NAME = 256;

    final @Nullable String name;
    final @Nullable InetSocketAddress listener;
    final long quota;
    final boolean create;

    private EmbeddedOptions(@Nullable String name, @Nullable InetSocketAddress listener, long quota, boolean create) {
        this.name = name;
        this.listener = listener;
        this.quota = quota;
        this.create = create;
    }

    /** Makes the directory if need be, listens on a free loopback port, and has no quota. */
    public static EmbeddedOptions defaults() {
        return new EmbeddedOptions(
                null, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), QueueOptions.NO_QUOTA, true);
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
        return new EmbeddedOptions(name, listener, quota, create);
    }

    /** Where other programs connect: a loopback address. Port 0 picks a free one. */
    public EmbeddedOptions withListener(InetSocketAddress address) {
        return new EmbeddedOptions(name, address, quota, create);
    }

    /** Opens no port, so that only this JVM can use the queue manager. */
    public EmbeddedOptions withoutListener() {
        return new EmbeddedOptions(name, null, quota, create);
    }

    /** The most that all queues together may hold, in bytes. */
    public EmbeddedOptions withQuota(long bytes) {
        return new EmbeddedOptions(
                name, listener, QueueOptions.defaults().withQuota(bytes).quota().orElseThrow(), create);
    }

    /** Whether a missing data directory is made, rather than an error. */
    public EmbeddedOptions withCreate(boolean create) {
        return new EmbeddedOptions(name, listener, quota, create);
    }
}
