package io.lanner.server;

import io.lanner.embedded.EmbeddedOptions;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;

/**
 * A server's settings. A port of 0 is any that is free.
 *
 * @param httpPort empty for no HTTP
 * @param httpPortIsDefault whether nobody asked for that port, so that any other will do if it is taken
 * @param amqpPort empty for no AMQP
 */
public record ServerOptions(
        EmbeddedOptions embedded,
        InetAddress bind,
        List<String> advertised,
        Optional<Integer> httpPort,
        boolean httpPortIsDefault,
        Optional<Integer> amqpPort) {
    public static final int HTTP_PORT = 18080;
}
