package io.lanner.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Hangs up on plain text at once. Netty takes SASL's header for the start of an SSL 2 record, and waits for the rest. */
final class OnlyTls extends ChannelInboundHandlerAdapter {
    private static final byte HANDSHAKE_RECORD = 22;

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the close.
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof ByteBuf in && in.isReadable() && in.getByte(in.readerIndex()) != HANDSHAKE_RECORD) {
            in.release();
            context.close();
        } else {
            context.fireChannelRead(message).pipeline().remove(this);
        }
    }
}
