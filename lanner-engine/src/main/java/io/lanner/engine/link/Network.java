package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Connection;
import io.lanner.engine.Outlet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How an engine reaches other machines. It calls this on its own thread, and no call may block. */
public interface Network {
    /** Hears how a dial ended: one call, on the engine's thread, and never during the dial itself. */
    interface Dialled {
        /** The other end has proved that it holds the secret of that public key. */
        Connection onOpen(Outlet outlet, Bytes key);

        void onFailed(String reason);
    }

    /** What this machine shows on a link, and whose signature it asks of the other end. */
    record Credentials(Bytes secret, Bytes certificate, Bytes authority) {}

    /** Secures a link whose bytes the engine carries itself, as a dialled one is secured. A fault is a {@link io.lanner.core.MessageQueueException}. */
    interface Cloak {
        /** Takes what the other end has sent, and hands on what that says. */
        void decrypt(Bytes bytes, Consumer<Bytes> plain);

        /** Only once there is a {@link #key}. */
        void encrypt(Bytes plain);

        /** What the other end has proved to be its public key; null until the handshake is over. */
        @Nullable
        Bytes key();
    }

    /** Holds for links opened from now on. With null it takes none, and dials without showing anything. */
    void present(@Nullable Credentials credentials);

    /** Where others can dial this machine now, each as {@code host:port}. */
    List<String> addresses();

    void dial(String address, Dialled dialled);

    /** Starts the handshake. All that is for the other end goes to {@code out}, which has to copy it. */
    Cloak cloak(boolean dials, Consumer<Bytes> out);
}
