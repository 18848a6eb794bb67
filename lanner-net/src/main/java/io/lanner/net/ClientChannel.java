package io.lanner.net;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Connection;
import io.lanner.engine.Engine;
import io.lanner.engine.Outlet;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;

/** Joins one socket to the engine. Loop thread only. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failed write or close ends the channel, which channelInactive reports.
final class ClientChannel extends SimpleChannelInboundHandler<ByteBuf> implements Outlet {
    private final Channel channel;
    private final Connection connection;

    ClientChannel(Engine engine, Channel channel) {
        super(ByteBuf.class);
        this.channel = channel;
        this.connection = engine.connect(this);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        connection.onInput(bytes.nioBuffer());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        connection.onClosed();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close();
    }

    @Override
    public void send(Bytes bytes) {
        int length = bytes.length();
        ByteBuf copy = channel.alloc().ioBuffer(length).writeBytes(bytes.array(), bytes.offset(), length);
        channel.writeAndFlush(copy).addListener(done -> connection.onSent(length));
    }

    @Override
    public void setReading(boolean reading) {
        channel.config().setAutoRead(reading);
    }

    @Override
    public void close() {
        channel.close();
    }
}
