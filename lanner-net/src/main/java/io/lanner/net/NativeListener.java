package io.lanner.net;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Reply;
import io.lanner.engine.Engine;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Listens for this machine's clients, and for other machines. It closes with its loop. */
public final class NativeListener {
    private static final int SMALLEST_READ_BYTES = 4 << 10;
    private static final int LARGEST_READ_BYTES = 256 << 10;

    /** More would let a fast sender keep receivers waiting for their turn. */
    private static final int READS_PER_TURN = 4;

    private final List<Channel> servers = new ArrayList<>();
    private final InetSocketAddress address;
    private volatile @Nullable Doorway doorway;
    private volatile @Nullable ClientTls clientTls;

    /** Takes the port, and lets nobody in before {@link #serve}. So a port in use is found before any file is made. */
    public NativeListener(NetworkLoop loop, InetSocketAddress wanted) {
        int port = bind(loop, wanted);
        address = new InetSocketAddress(wanted.getAddress(), port);
        if (!address.getAddress().isLoopbackAddress() && !address.getAddress().isAnyLocalAddress()) {
            try {
                bind(loop, clientAddress());
            } catch (MessageQueueException e) {
                servers.get(0).close().awaitUninterruptibly();
                throw e;
            }
        }
    }

    private int bind(NetworkLoop loop, InetSocketAddress wanted) {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop.eventLoop())
                .channelFactory(NioServerSocketChannel::new)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(SMALLEST_READ_BYTES, SMALLEST_READ_BYTES, LARGEST_READ_BYTES)
                                .maxMessagesPerRead(READS_PER_TURN))
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        Objects.requireNonNull(doorway).enter(channel);
                    }
                })
                .bind(wanted)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new MessageQueueException(
                    ErrorCode.PORT_UNAVAILABLE,
                    "cannot listen on " + wanted.getHostString() + ":" + wanted.getPort() + " ("
                            + bound.cause().getMessage() + "); stop what uses that port, or choose another",
                    bound.cause());
        }
        servers.add(bound.channel());
        loop.listenWith(bound.channel());
        return ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    /** What was asked for, with the port that it was given. */
    public InetSocketAddress address() {
        return address;
    }

    /** Where this machine's programs connect. */
    public InetSocketAddress clientAddress() {
        return address.getAddress().isLoopbackAddress()
                ? address
                : new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort());
    }

    /** From now on it takes clients over TLS too, from any address. */
    public void offer(ClientTls tls) {
        clientTls = tls;
    }

    public void serve(Engine engine, TlsNetwork network) {
        open(new EnginePorter(engine, network));
    }

    /** In place of {@link #serve}, for a replica that does not lead. */
    public void pointElsewhere(Supplier<Reply.Elsewhere> directions) {
        open(new Signpost(directions));
    }

    private void open(Porter porter) {
        doorway = new Doorway(porter, () -> Optional.ofNullable(clientTls));
        servers.forEach(server -> server.config().setAutoRead(true));
    }
}
