package io.lanner.net;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.engine.Engine;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Listens for clients of Lanner's own protocol. It closes with its loop. */
public final class NativeListener {
    private static final int SMALLEST_READ_BYTES = 4 << 10;
    private static final int LARGEST_READ_BYTES = 256 << 10;

    private final Channel server;
    private volatile @Nullable Engine engine;

    /** Takes the port, and lets nobody in before {@link #serve}. So a port in use is found before any file is made. */
    public NativeListener(NetworkLoop loop, InetSocketAddress address) {
        if (address.isUnresolved() || !address.getAddress().isLoopbackAddress()) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "cannot listen on " + address.getHostString()
                            + ": any address but loopback needs TLS, which this version lacks; bind 127.0.0.1");
        }
        ChannelFuture bound = new ServerBootstrap()
                .group(loop.eventLoop())
                .channelFactory(NioServerSocketChannel::new)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(SMALLEST_READ_BYTES, SMALLEST_READ_BYTES, LARGEST_READ_BYTES))
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new ClientChannel(Objects.requireNonNull(engine), channel));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new MessageQueueException(
                    ErrorCode.PORT_UNAVAILABLE,
                    "cannot listen on " + address.getHostString() + ":" + address.getPort() + " ("
                            + bound.cause().getMessage() + "); stop what uses that port, or choose another",
                    bound.cause());
        }
        server = bound.channel();
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) server.localAddress();
    }

    public void serve(Engine engine) {
        this.engine = engine;
        server.config().setAutoRead(true);
    }
}
