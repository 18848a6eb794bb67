package io.lanner.net;

import io.lanner.core.wire.Protocol;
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

    private final Porter porter;
    private final Supplier<Optional<ClientTls>> clientTls;

    /** Those that the engine has not yet been given. Past the limit the oldest is dropped. */
    private final Map<Channel, Future<?>> waiting = new LinkedHashMap<>();

    Doorway(Porter porter, Supplier<Optional<ClientTls>> clientTls) {
        this.clientTls = clientTls;
        this.porter = porter;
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
            porter.onClient(channel, null, () -> leave(channel));
        } else {
            channel.close(); // Nothing crosses a network unencrypted.
        }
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
                porter.onMachine(channel, () -> leave(channel));
            } else {
                clientTls
                        .get()
                        .ifPresentOrElse(tls -> porter.onClient(channel, tls, () -> leave(channel)), channel::close);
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
