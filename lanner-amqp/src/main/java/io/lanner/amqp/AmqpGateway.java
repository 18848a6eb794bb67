package io.lanner.amqp;

import io.lanner.amqp.message.Codec;
import io.lanner.gateway.Gates;
import io.lanner.gateway.Gateway;
import io.lanner.gateway.Listening;
import io.lanner.net.ClientTls;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.qpid.protonj2.types.transport.ConnectionError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;

/** Listens for AMQP 1.0 clients. */
public final class AmqpGateway implements Gateway {
    private static final int CONNECTIONS = 16_384;

    /** Of those, how many may not yet have signed in. Past either limit the oldest of them is dropped. */
    private static final int STRANGERS = 8192;

    private static final int BACKLOG = 4096;

    /** For plain connections the engine's, which saves two hand-offs a message. TLS handshakes must not hold that up. */
    private final EventLoop loop;

    private final Gates gates;
    private final Duration patience;
    private final int mostStrangers;
    private final @Nullable ClientTls tls;
    private final Codec codec = new Codec();
    private final AtomicLong unsent = new AtomicLong();
    private final Set<Conversation> conversations = new HashSet<>();
    private final Set<Channel> strangers = new LinkedHashSet<>();
    private final Channel server;
    private boolean closed;

    private AmqpGateway(Gates gates, Listening listening, Duration patience, int mostStrangers) {
        this.mostStrangers = mostStrangers;
        this.patience = patience;
        this.gates = gates;
        this.tls = listening.tls();
        this.loop = tls == null
                ? gates.engineLoop()
                : new SingleThreadIoEventLoop(
                        null, new DefaultThreadFactory("lanner-amqp", true), NioIoHandler.newFactory());
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channelFactory(NioServerSocketChannel::new)
                .option(ChannelOption.SO_BACKLOG, BACKLOG)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        admit(channel);
                    }
                })
                .bind(listening.address())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stopLoop();
            throw listening.refused(bound.cause());
        }
        this.server = bound.channel();
    }

    public static Gateway start(Gates gates, Listening listening) {
        return start(gates, listening, Duration.ofMinutes(1), STRANGERS);
    }

    /** A client is dropped when it is silent, does not read, or does not sign in for that long. */
    static Gateway start(Gates gates, Listening listening, Duration patience, int mostStrangers) {
        TemporaryQueues.deleteLeftovers(gates.host());
        return new AmqpGateway(gates, listening, patience, mostStrangers);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the close.
    private void admit(Channel channel) {
        if (conversations.size() >= CONNECTIONS || strangers.size() >= mostStrangers) {
            if (strangers.isEmpty()) {
                channel.close();
                return;
            }
            strangers.iterator().next().close();
        }
        strangers.add(channel);
        if (tls != null) {
            channel.pipeline().addLast(new OnlyTls(), new SslHandler(tls.newEngine()));
        }
        Conversation conversation =
                new Conversation(channel, gates, codec, unsent, patience, () -> strangers.remove(channel));
        channel.pipeline().addLast(new WholeFrames(conversation::hasShownCredential), conversation);
        conversations.add(conversation);
        channel.closeFuture().addListener(closed -> {
            conversations.remove(conversation);
            strangers.remove(channel);
        });
    }

    @Override
    public int port() {
        return ((InetSocketAddress) server.localAddress()).getPort();
    }

    @Override
    public synchronized void close() {
        if (closed || loop.isShuttingDown()) {
            return;
        }
        closed = true;
        server.close().awaitUninterruptibly();
        ErrorCondition why = new ErrorCondition(ConnectionError.CONNECTION_FORCED, "the queue manager is stopping");
        try {
            CompletableFuture.supplyAsync(
                            () -> List.copyOf(conversations).stream()
                                    .map(conversation -> conversation.stop(why))
                                    .toArray(CompletableFuture<?>[]::new),
                            loop)
                    .thenCompose(CompletableFuture::allOf)
                    .completeOnTimeout(null, 5, TimeUnit.SECONDS)
                    .join();
        } catch (RejectedExecutionException engineHasStopped) {
            // It shared the engine's loop, whose end has closed every connection.
        }
        stopLoop();
    }

    private void stopLoop() {
        if (tls != null) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }
}
