package io.lanner.gateway;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.net.ClientTls;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where a gateway listens.
 *
 * @param address with port 0 for any
 * @param tls null for plain connections
 */
public record Listening(InetSocketAddress address, @Nullable ClientTls tls) {
    public MessageQueueException refused(Throwable cause) {
        return new MessageQueueException(
                ErrorCode.PORT_UNAVAILABLE,
                "cannot listen on " + address.getHostString() + ":" + address.getPort() + " (" + cause.getMessage()
                        + "); stop what uses that port, or choose another",
                cause);
    }
}
