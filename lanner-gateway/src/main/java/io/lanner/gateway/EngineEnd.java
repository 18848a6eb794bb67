package io.lanner.gateway;

import io.lanner.core.wire.Bytes;
import io.lanner.embedded.Inside;
import io.lanner.engine.Connection;
import io.lanner.engine.Outlet;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Carries a gate's bytes to the engine's thread and back. */
final class EngineEnd implements Outlet {
    /** Told on the gate's thread. */
    interface Listener {
        void onReplies(Bytes frames);

        void onRoom();

        void onEnded();
    }

    private final Executor loop;
    private final Executor thread;
    private final Listener listener;
    private final AtomicLong unread = new AtomicLong();
    private volatile boolean wantsRoom;
    private volatile @Nullable Connection connection;

    // The engine's thread only.
    private final ArrayDeque<Bytes> requests = new ArrayDeque<>();
    private boolean reading = true;

    EngineEnd(Inside inside, Caller caller, Origin origin, Executor thread, Listener listener) {
        this.loop = inside.loop();
        this.thread = thread;
        this.listener = listener;
        loop.execute(() -> connection = inside.engine().admit(this, origin, caller));
    }

    void write(Bytes frames) {
        unread.addAndGet(frames.length());
        loop.execute(() -> {
            requests.add(frames);
            pump();
        });
    }

    /** If not, the listener hears when the engine has read more. */
    boolean hasUnreadBelow(long bytes) {
        if (unread.get() >= bytes) {
            wantsRoom = true;
        }
        return unread.get() < bytes;
    }

    private void pump() {
        Connection open = Objects.requireNonNull(connection);
        for (Bytes next; reading && (next = requests.poll()) != null; ) {
            open.onInput(ByteBuffer.wrap(next.array(), next.offset(), next.length()));
            unread.addAndGet(-next.length());
        }
        if (wantsRoom) {
            wantsRoom = false;
            tell(listener::onRoom);
        }
    }

    @Override
    public void send(Bytes bytes) {
        Bytes copy = bytes.copy();
        tell(() -> {
            try {
                listener.onReplies(copy);
            } finally {
                sent(copy.length());
            }
        });
    }

    /** A refusal can come before the connection is known here. */
    private void sent(int bytes) {
        Connection open = connection;
        if (open == null) {
            loop.execute(() -> sent(bytes));
        } else {
            open.onSent(bytes);
        }
    }

    @Override
    public void setReading(boolean reading) {
        this.reading = reading;
        if (reading) {
            loop.execute(this::pump);
        }
    }

    @Override
    public void close() {
        requests.clear();
        tell(listener::onEnded);
    }

    private void tell(Runnable news) {
        try {
            thread.execute(news);
        } catch (RejectedExecutionException gatewayHasStopped) {
            // Nobody is left to hear it, and the engine must not fail for that.
        }
    }
}
