package io.lanner.net;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.Connection;
import io.lanner.engine.Outlet;
import io.lanner.engine.link.Network;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Links between queue managers, over mutual TLS 1.3. Loop thread only. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
public final class TlsNetwork implements Network {
    private static final int CONNECT_MS = 5000;
    private static final int HANDSHAKE_MS = 30_000;
    private static final int RESOLVERS = 4;

    private final NetworkLoop loop;
    private final Supplier<List<String>> addresses;
    private final Runnable onMember;

    /** Looking a name up can block for seconds. Its threads end when idle. */
    private final Executor resolver = pool("lanner-resolver", RESOLVERS);

    private final Executor handshakes = pool("lanner-handshakes", 1);

    private @Nullable Credentials credentials;
    private @Nullable Tls tls;

    /** {@code onMember} runs whenever the engine shows that it belongs to an enterprise. */
    public TlsNetwork(NetworkLoop loop, Supplier<List<String>> addresses, Runnable onMember) {
        this.loop = loop;
        this.addresses = addresses;
        this.onMember = onMember;
    }

    private static Executor pool(String name, int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                5,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new DefaultThreadFactory(name, true));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    @Override
    public void present(@Nullable Credentials credentials) {
        this.credentials = credentials;
        this.tls = null;
        if (credentials != null) {
            onMember.run();
        }
    }

    @Override
    public List<String> addresses() {
        return addresses.get();
    }

    @Override
    public void dial(String address, Dialled dialled) {
        Machine machine = Machine.parse(address);
        resolver.execute(() -> {
            InetSocketAddress resolved = new InetSocketAddress(machine.host(), machine.port());
            loop.execute(() -> {
                if (resolved.isUnresolved()) {
                    dialled.onFailed("the host name is unknown");
                } else {
                    connect(resolved, dialled);
                }
            });
        });
    }

    @Override
    public Cloak cloak(boolean dials, Consumer<Bytes> out) {
        return new TlsCloak(tls().engine(dials), out);
    }

    private void connect(InetSocketAddress address, Dialled dialled) {
        ChannelFuture connected = new Bootstrap()
                .group(loop.eventLoop())
                .channelFactory(NioSocketChannel::new)
                .disableResolver()
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MS)
                .handler(new ChannelInboundHandlerAdapter())
                .connect(address);
        connected.addListener(done -> {
            if (done.isSuccess()) {
                secure(connected.channel(), new SslHandler(tls().engine(true)), dialled::onOpen, dialled::onFailed);
            } else {
                dialled.onFailed(describe(done.cause()));
            }
        });
    }

    void accept(Channel channel, BiFunction<Outlet, Bytes, Connection> connect) {
        if (credentials == null) {
            channel.close();
        } else {
            secure(channel, new SslHandler(tls().engine(false)), connect, reason -> {});
        }
    }

    /** A client's handshake is worked out on another thread, since thousands may come at once. */
    void acceptClient(Channel channel, ClientTls tls, Function<Outlet, Connection> connect) {
        secure(
                channel,
                new SslHandler(tls.newEngine(), handshakes),
                (outlet, key) -> connect.apply(outlet),
                reason -> {});
    }

    private static void secure(
            Channel channel,
            SslHandler handler,
            BiFunction<Outlet, Bytes, Connection> connect,
            Consumer<String> failed) {
        handler.setHandshakeTimeoutMillis(HANDSHAKE_MS);
        ChannelInboundHandlerAdapter untilSecure = new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                channel.close();
            }
        };
        channel.pipeline().addLast(handler, untilSecure);
        handler.handshakeFuture().addListener(done -> {
            if (done.isSuccess()) {
                channel.pipeline()
                        .replace(
                                untilSecure,
                                null,
                                new EngineChannel(
                                        channel,
                                        true,
                                        outlet -> connect.apply(
                                                outlet,
                                                Tls.keyOf(handler.engine().getSession()))));
            } else {
                channel.close();
                failed.accept(describe(done.cause()));
            }
        });
    }

    private Tls tls() {
        if (tls == null) {
            tls = new Tls(credentials);
        }
        return tls;
    }

    static String describe(Throwable failure) {
        if (failure instanceof ClosedChannelException) {
            return "it hung up, as a queue manager does that has joined no enterprise, or a replica that does not lead";
        }
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof CertificateException)) {
            cause = cause.getCause();
        }
        // Netty would quote a stranger's whole answer.
        return cause instanceof NotSslRecordException
                ? "what listens there is no queue manager"
                : Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
