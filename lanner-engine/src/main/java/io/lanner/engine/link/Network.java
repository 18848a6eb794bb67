package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Connection;
import io.lanner.engine.Outlet;
import java.util.List;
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

    /** Holds for links opened from now on. With null it takes none, and dials without showing anything. */
    void present(@Nullable Credentials credentials);

    /** Where others can dial this machine now, each as {@code host:port}. */
    List<String> addresses();

    void dial(String address, Dialled dialled);
}
