package io.lanner.server;

import io.lanner.cluster.Directions;
import io.lanner.gateway.Listening;
import io.lanner.http.Redirector;
import io.lanner.net.ClientTls;
import io.lanner.net.NativeListener;
import io.lanner.net.NetworkLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the ports of a replica while it does not lead, and sends whoever comes on to the leader. */
final class Usher implements AutoCloseable {
    private final NetworkLoop loop = new NetworkLoop();

    /** Bound and not listening, so that AMQP clients are refused and try the next replica, and nobody else gets the port. */
    private final Socket amqp = new Socket(Proxy.NO_PROXY);

    final InetSocketAddress address;
    final InetSocketAddress clientAddress;
    final Optional<Integer> httpPort;
    final Optional<Integer> amqpPort;

    /** Each port that is 0 in the options is chosen here. */
    Usher(ServerOptions options, @Nullable ClientTls tls, Supplier<Directions> directions) {
        try {
            NativeListener listener =
                    new NativeListener(loop, options.embedded().listener().orElseThrow());
            if (tls != null) {
                listener.offer(tls);
            }
            listener.pointElsewhere(() -> directions.get().elsewhere());
            address = listener.address();
            clientAddress = listener.clientAddress();
            IntFunction<Listening> on = port ->
                    new Listening(new InetSocketAddress(options.bind(), port), options.gatewaysUseTls() ? tls : null);
            IntFunction<Integer> http =
                    port -> Redirector.listen(loop, on.apply(port), () -> leaderIn(directions.get()));
            httpPort = options.httpPort()
                    .map(port -> Server.listen(http, port, Setting.HTTP_PORT, options.httpPortIsDefault()));
            amqpPort = options.amqpPort()
                    .map(port -> Server.listen(any -> hold(on.apply(any)), port, Setting.AMQP_PORT, false));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Redirector.Leader leaderIn(Directions directions) {
        return new Redirector.Leader(
                directions.httpUrl(), directions.elsewhere().reason());
    }

    private int hold(Listening listening) {
        try {
            // The leader's closed connections may still linger on the port.
            amqp.setReuseAddress(true);
            amqp.bind(listening.address());
            return amqp.getLocalPort();
        } catch (IOException e) {
            throw listening.refused(e);
        }
    }

    @Override
    public void close() {
        loop.close();
        try {
            amqp.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
