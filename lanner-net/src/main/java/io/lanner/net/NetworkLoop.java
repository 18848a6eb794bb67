package io.lanner.net;

import io.lanner.engine.Loop;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** One thread for all sockets and the engine, so that a request reaches the engine without a hand-off. */
public final class NetworkLoop implements Loop, AutoCloseable {
    /** The JDK's selector needs no native library, and so no flag or writable directory in the host application. */
    private final EventLoopGroup group = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("lanner-engine", true), NioIoHandler.newFactory());

    private final EventLoop loop = group.next();

    @Override
    public void execute(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException closed) {
            // The engine has stopped, and has closed every connection that could be waiting.
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The engine guards its own tasks.
    public void schedule(Runnable task, long delayNs) {
        loop.schedule(task, delayNs, TimeUnit.NANOSECONDS);
    }

    EventLoop eventLoop() {
        return loop;
    }

    /** Closes its sockets and waits for the thread to end. */
    @Override
    public void close() {
        group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
