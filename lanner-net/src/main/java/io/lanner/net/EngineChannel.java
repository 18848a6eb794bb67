package io.lanner.net;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Connection;
import io.lanner.engine.Outlet;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.util.function.Function;

/** Joins one socket to the engine. Loop thread only. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failed write or close ends the channel, which channelInactive reports.
final class EngineChannel extends SimpleChannelInboundHandler<ByteBuf> implements Outlet {
    private final Channel channel;
    private final boolean encrypted;
    private final Connection connection;

    /** The JDK encrypts from the heap, and writes to a socket from outside it. */
    EngineChannel(Channel channel, boolean encrypted, Function<Outlet, Connection> connect) {
        super(ByteBuf.class);
        this.channel = channel;
        this.encrypted = encrypted;
        this.connection = connect.apply(this);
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
        ByteBuf copy =
                encrypted ? channel.alloc().heapBuffer(length) : channel.alloc().ioBuffer(length);
        copy.writeBytes(bytes.array(), bytes.offset(), length);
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
