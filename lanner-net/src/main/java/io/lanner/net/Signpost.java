package io.lanner.net;

import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Reply;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.SslHandler;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands at the port of a replica that does not lead, and tells clients where to go. A machine knows the other addresses, and tries them. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends the channel either way.
record Signpost(Supplier<Reply.Elsewhere> directions) implements Porter {
    @Override
    public void onClient(Channel channel, @Nullable ClientTls tls, Runnable admitted) {
        if (tls != null) {
            channel.pipeline().addLast(new SslHandler(tls.newEngine()));
        }
        channel.pipeline().addLast(new SimpleChannelInboundHandler<ByteBuf>(ByteBuf.class) {
            private boolean answered;

            /** The client hangs up. A close from here, with input unread, could take the answer with it. */
            @Override
            protected void channelRead0(ChannelHandlerContext context, ByteBuf hello) {
                if (!answered) {
                    answered = true;
                    Encoder out = new Encoder(256);
                    new Reply.Frame(Reply.Frame.CLOSING, directions.get()).encode(out);
                    context.writeAndFlush(Unpooled.wrappedBuffer(out.bytes().toArray()));
                }
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                context.close();
            }
        });
    }

    @Override
    public void onMachine(Channel channel, Runnable admitted) {
        channel.close();
    }
}
