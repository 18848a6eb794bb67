package io.lanner.embedded;

import io.lanner.client.Transport;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.Connection;
import io.lanner.engine.Engine;
import io.lanner.engine.Loop;
import io.lanner.engine.Outlet;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A connection to an engine in the same JVM: the bytes of a socket, without the system calls. */
final class Pipe implements Transport {
    private static final int REQUEST_BYTES = 1 << 20;

    /**
     * This much counts as sent before it is read, as in a socket's buffer. Nobody waits for the replies to
     * acknowledgments, and the engine would take a client that leaves them for one that has stopped reading.
     */
    private static final int BUFFER_BYTES = 256 << 10;

    private final Loop loop;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition readable = lock.newCondition();
    private final Condition writable = lock.newCondition();
    private final ArrayDeque<ByteBuffer> requests = new ArrayDeque<>();
    private final ArrayDeque<ByteBuffer> replies = new ArrayDeque<>();
    private volatile @Nullable Connection connection;
    private int requestBytes;
    private int replyBytes;
    private boolean engineReads = true;
    private boolean closed;

    Pipe(Engine engine, Loop loop, Origin origin, Caller caller) {
        this.loop = loop;
        loop.execute(() -> connection = engine.connect(new EngineEnd(), origin, caller));
    }

    @Override
    public void write(Bytes bytes) throws IOException {
        ByteBuffer copy = ByteBuffer.wrap(bytes.toArray());
        lock.lock();
        try {
            while (requestBytes > REQUEST_BYTES && !closed) {
                writable.awaitUninterruptibly();
            }
            if (closed) {
                throw new EOFException("the connection was closed");
            }
            requests.add(copy);
            requestBytes += bytes.length();
        } finally {
            lock.unlock();
        }
        loop.execute(this::pump);
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // Reading nothing is a result; the caller loops.
    public void read(ByteBuffer into) throws IOException {
        int before = into.position();
        int sent = 0;
        lock.lock();
        try {
            if (replies.isEmpty() && !closed) {
                readable.await(POLL_MS, TimeUnit.MILLISECONDS);
            }
            if (replies.isEmpty() && closed) {
                throw new EOFException("the connection was closed");
            }
            for (ByteBuffer next; into.hasRemaining() && (next = replies.peek()) != null; ) {
                int count = Math.min(next.remaining(), into.remaining());
                into.put(next.array(), next.position(), count);
                if (!next.position(next.position() + count).hasRemaining()) {
                    replies.remove();
                }
            }
            sent = -countReplies(before - into.position());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            lock.unlock();
        }
        reportSent(sent);
    }

    @Override
    public void close() {
        shut();
        loop.execute(() -> {
            pump();
            if (connection != null) {
                connection.onClosed();
            }
            reportSent(dropReplies());
        });
    }

    private void pump() {
        for (ByteBuffer next; connection != null && (next = nextRequest()) != null; ) {
            connection.onInput(next);
        }
    }

    private @Nullable ByteBuffer nextRequest() {
        lock.lock();
        try {
            ByteBuffer next = engineReads ? requests.poll() : null;
            if (next != null) {
                requestBytes -= next.remaining();
                writable.signal();
            }
            return next;
        } finally {
            lock.unlock();
        }
    }

    private int dropReplies() {
        lock.lock();
        try {
            replies.clear();
            return -countReplies(-replyBytes);
        } finally {
            lock.unlock();
        }
    }

    /** Returns by how much that changes what does not fit the buffer. */
    private int countReplies(int change) {
        int unsent = Math.max(0, replyBytes - BUFFER_BYTES);
        replyBytes += change;
        return Math.max(0, replyBytes - BUFFER_BYTES) - unsent;
    }

    private void reportSent(int bytes) {
        if (bytes > 0 && connection != null) {
            connection.onSent(bytes);
        }
    }

    private void shut() {
        lock.lock();
        try {
            closed = true;
            readable.signalAll();
            writable.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private final class EngineEnd implements Outlet {
        @Override
        public void send(Bytes bytes) {
            ByteBuffer copy = ByteBuffer.wrap(bytes.toArray());
            int sent = bytes.length();
            lock.lock();
            try {
                if (!closed) {
                    replies.add(copy);
                    sent -= countReplies(bytes.length());
                    readable.signal();
                }
            } finally {
                lock.unlock();
            }
            reportSent(sent);
        }

        @Override
        public void setReading(boolean reading) {
            engineReads = reading; // Only the loop's thread looks at it.
            if (reading) {
                loop.execute(Pipe.this::pump);
            }
        }

        @Override
        public void close() {
            shut();
        }
    }
}
