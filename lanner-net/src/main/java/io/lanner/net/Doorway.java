package io.lanner.net;

import io.lanner.engine.Engine;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Tells a client from another machine by a new connection's first byte, so that both use one port. Loop thread only. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
final class Doorway {
    private static final int TLS_HANDSHAKE = 22;
    private static final int MOST_WAITING = 1024;
    private static final long PATIENCE_SECONDS = 30;

    private final Engine engine;
    private final TlsNetwork network;

    /** Those that the engine has not yet been given. Past the limit the oldest is dropped. */
    private final Map<Channel, Future<?>> waiting = new LinkedHashMap<>();

    Doorway(Engine engine, TlsNetwork network) {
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
            network.accept(channel, (outlet, key) -> {
                leave(channel);
                return engine.accept(outlet, key);
            });
        } else if (((InetSocketAddress) channel.remoteAddress()).getAddress().isLoopbackAddress()) {
            leave(channel);
            channel.pipeline().addLast(new EngineChannel(channel, false, engine::connect));
        } else {
            channel.close(); // Nothing crosses a network unencrypted.
        }
    }

    private void leave(Channel channel) {
        Future<?> timer = waiting.remove(channel);
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
