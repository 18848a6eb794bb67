package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.lanner.gateway.Listening;
import io.lanner.net.ClientTls;
import io.lanner.net.NetworkLoop;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.vertx.core.buffer.Buffer;
import java.net.InetSocketAddress;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands at the HTTP port of a replica that does not lead, and sends each request on to the leader. It closes with its loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends the channel either way.
public final class Redirector {
    private static final int IDLE_SECONDS = 10;

    /**
     * Where requests should go.
     *
     * @param url the leader's, without a path; empty if there is none
     * @param reason why there is none
     */
    public record Leader(String url, String reason) {}

    private Redirector() {}

    /** Returns its port. */
    public static int listen(NetworkLoop loop, Listening listening, Supplier<Leader> leader) {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop.eventLoop())
                .channelFactory(NioServerSocketChannel::new)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new ReadTimeoutHandler(IDLE_SECONDS));
                        ClientTls tls = listening.tls();
                        if (tls != null) {
                            channel.pipeline().addLast(new SslHandler(tls.newEngine()));
                        }
                        channel.pipeline()
                                .addLast(
                                        new HttpServerCodec(
                                                Bounds.LINE_BYTES, Bounds.HEADER_BYTES, Bounds.HEADER_BYTES),
                                        new Answerer(leader));
                    }
                })
                .bind(listening.address())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw listening.refused(bound.cause());
        }
        loop.listenWith(bound.channel());
        return ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    private static final class Answerer extends SimpleChannelInboundHandler<HttpObject> {
        private final Supplier<Leader> leader;
        private @Nullable ChannelFuture answered;

        Answerer(Supplier<Leader> leader) {
            super(HttpObject.class);
            this.leader = leader;
        }

        /** The body is read to its end, since a close with input unread could take the answer with it. */
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
            if (part.decoderResult().isFailure()) {
                context.close();
            } else if (part instanceof HttpRequest request && answered == null) {
                answered = context.writeAndFlush(answer(request.uri(), leader.get()));
            } else if (part instanceof LastHttpContent && answered != null) {
                answered.addListener(ChannelFutureListener.CLOSE);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }

    /** Only the leader is healthy, so that a load balancer finds it. */
    private static FullHttpResponse answer(String target, Leader leader) {
        boolean redirects = !leader.url().isEmpty()
                && target.startsWith("/")
                && !new QueryStringDecoder(target).rawPath().equals(MonitoringApi.HEALTH);
        HttpResponseStatus status =
                redirects ? HttpResponseStatus.TEMPORARY_REDIRECT : HttpResponseStatus.SERVICE_UNAVAILABLE;
        String detail = "this replica does not lead; "
                + (!leader.url().isEmpty()
                        ? leader.url() + " does"
                        : leader.reason().isEmpty() ? "the one that does has no HTTP port" : leader.reason());
        Buffer body = Json.render(new Problem(status.code(), ErrorCode.SERVICE_NOT_AVAILABLE, detail)::write);
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body.getBytes()));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, "application/problem+json")
                .set(HttpHeaderNames.CONTENT_LENGTH, body.length())
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .set(
                        redirects ? HttpHeaderNames.LOCATION : HttpHeaderNames.RETRY_AFTER,
                        redirects ? leader.url() + target : "1");
        return response;
    }
}
