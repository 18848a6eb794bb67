package io.lanner.net;

import io.lanner.core.wire.Protocol;
import io.lanner.engine.Connection;
import io.lanner.engine.Engine;
import io.lanner.engine.Outlet;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.AbstractSniHandler;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells clients from other machines by how a connection begins, so that both use one port. Loop thread only. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
final class Doorway {
    private static final int TLS_HANDSHAKE = 22;
    private static final int CLIENT_HELLO_BYTES = 16 << 10;
    private static final int MOST_WAITING = 1024;
    private static final long PATIENCE_SECONDS = 30;

    private final Engine engine;
    private final TlsNetwork network;
    private final Supplier<Optional<ClientTls>> clientTls;

    /** Those that the engine has not yet been given. Past the limit the oldest is dropped. */
    private final Map<Channel, Future<?>> waiting = new LinkedHashMap<>();

    Doorway(Engine engine, TlsNetwork network, Supplier<Optional<ClientTls>> clientTls) {
        this.clientTls = clientTls;
        this.engine = engine;
        this.network = network;
    }

    void enter(Channel channel) {
        waiting.put(channel, channel.eventLoop().schedule(() -> channel.close(), PATIENCE_SECONDS, TimeUnit.SECONDS));
        channel.closeFuture().addListener(closed -> leave(channel));
        if (waiting.size() > MOST_WAITING) {
            waiting.keySet().iterator().next().close();
        }
        channel.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object message) {
                ByteBuf bytes = (ByteBuf) message;
                sort(channel, bytes.getByte(bytes.readerIndex()));
                context.fireChannelRead(bytes).pipeline().remove(this);
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                channel.close();
            }
        });
    }

    private void sort(Channel channel, byte first) {
        if (first == TLS_HANDSHAKE) {
            channel.pipeline().addLast(new ByServerName());
        } else if (((InetSocketAddress) channel.remoteAddress()).getAddress().isLoopbackAddress()) {
            channel.pipeline().addLast(new EngineChannel(channel, false, outlet -> letIn(channel, outlet)));
        } else {
            channel.close(); // Nothing crosses a network unencrypted.
        }
    }

    private Connection letIn(Channel channel, Outlet outlet) {
        leave(channel);
        return engine.connect(outlet, ClientTls.originOf("native", channel));
    }

    private final class ByServerName extends AbstractSniHandler<String> {
        ByServerName() {
            super(CLIENT_HELLO_BYTES, 0);
        }

        @Override
        protected io.netty.util.concurrent.Future<String> lookup(ChannelHandlerContext context, @Nullable String name) {
            return context.executor().newSucceededFuture("");
        }

        @Override
        protected void onLookupComplete(
                ChannelHandlerContext context, @Nullable String name, io.netty.util.concurrent.Future<String> unused) {
            Channel channel = context.channel();
            if (Protocol.LINK_NAME.equals(name)) {
                network.accept(channel, (outlet, key) -> {
                    leave(channel);
                    return engine.accept(outlet, key);
                });
            } else {
                clientTls
                        .get()
                        .ifPresentOrElse(
                                tls -> network.acceptClient(channel, tls, outlet -> letIn(channel, outlet)),
                                channel::close);
            }
            context.pipeline().remove(this); // That passes on what it has read.
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }

    private void leave(Channel channel) {
        Future<?> timer = waiting.remove(channel);
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
