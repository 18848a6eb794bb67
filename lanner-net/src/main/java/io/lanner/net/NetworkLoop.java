package io.lanner.net;

import io.lanner.engine.Loop;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** One thread for all sockets and the engine, so that a request reaches the engine without a hand-off. */
public final class NetworkLoop implements Loop, AutoCloseable {
    /**
     * The JDK's selector needs no native library, and so no flag or writable directory in the host application. It has
     * no group, whose end would start a thread of Netty's that holds the JVM's exit up for a second.
     */
    private final EventLoop loop = new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory("lanner-engine", true), NioIoHandler.newFactory());

    /** A selector cannot wait for less. */
    private static final long SELECTOR_STEP_NS = 1_000_000;

    private final List<Channel> listeners = new CopyOnWriteArrayList<>();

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
        if (delayNs > 0 && delayNs < SELECTOR_STEP_NS) {
            CompletableFuture.delayedExecutor(delayNs, TimeUnit.NANOSECONDS, this)
                    .execute(task);
        } else {
            loop.schedule(task, delayNs, TimeUnit.NANOSECONDS);
        }
    }

    public EventLoop eventLoop() {
        return loop;
    }

    /** It is closed before the rest, since Netty logs a failure for each connection that comes in as the loop ends. */
    public void listenWith(Channel listener) {
        listeners.add(listener);
    }

    /** Closes its sockets and waits for the thread to end. */
    @Override
    public void close() {
        listeners.stream()
                .filter(Channel::isOpen)
                .forEach(listener -> listener.close().awaitUninterruptibly());
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
