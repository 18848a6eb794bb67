package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.FrameBuffer;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.Origin;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One connection's two byte streams. Requests arrive in pieces of any size, and either way can be held up. */
final class Wire implements Outlet {
    /** The client's end. It is shown every reply that left the engine, even on a wire that it has given up. */
    interface Peer {
        void onReply(Wire wire, Reply.Frame frame);

        void onClosed(Wire wire);
    }

    private final Scheduler scheduler;
    private final Random random;
    private final Peer peer;
    private final ArrayDeque<ByteBuffer> requests = new ArrayDeque<>();
    private final FrameBuffer replies = new FrameBuffer();
    private @Nullable Connection connection;
    private boolean engineReads = true;
    private boolean clientReads = true;
    private boolean delayed;
    private boolean closed;
    private int unreadBytes;

    Wire(Engine engine, Scheduler scheduler, Random random, Peer peer) {
        this.scheduler = scheduler;
        this.random = random;
        this.peer = peer;
        scheduler.engine.execute(() -> connection = engine.connect(this, Origin.EMBEDDED));
    }

    void write(Request.Frame frame) {
        Encoder out = new Encoder(128);
        frame.encode(out);
        requests.add(ByteBuffer.wrap(out.bytes().array(), 0, out.length()));
        scheduler.engine.execute(this::carry);
    }

    /** While this holds, requests stay in the network. */
    void setDelayed(boolean delayed) {
        this.delayed = delayed;
        scheduler.engine.execute(this::carry);
    }

    void stopReadingReplies() {
        clientReads = false;
    }

    /** What the engine has sent to a client that does not read. */
    int unreadBytes() {
        return unreadBytes;
    }

    boolean engineReads() {
        return engineReads;
    }

    /** The engine learns that the stream has ended. Requests still on their way are lost. */
    void reset() {
        requests.clear();
        scheduler.engine.execute(() -> {
            if (!closed) {
                connection.onClosed();
            }
        });
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void send(Bytes bytes) {
        if (closed) {
            return;
        }
        if (!clientReads) {
            unreadBytes += bytes.length();
            return;
        }
        byte[] copy = bytes.toArray();
        scheduler.outside.execute(() -> receive(copy));
    }

    @Override
    public void setReading(boolean reading) {
        engineReads = reading;
        scheduler.engine.execute(this::carry);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            if (unreadBytes > 0) {
                connection.onSent(unreadBytes);
            }
            scheduler.outside.execute(() -> peer.onClosed(this));
        }
    }

    private void carry() {
        while (!closed && !delayed && engineReads && !requests.isEmpty()) {
            ByteBuffer next = requests.getFirst();
            if (random.nextInt(8) == 0) {
                int length = random.nextInt(next.remaining());
                connection.onInput(next.slice(next.position(), length));
                next.position(next.position() + length);
                scheduler.engine.execute(this::carry);
                return;
            }
            connection.onInput(requests.remove());
        }
    }

    private void receive(byte[] bytes) {
        connection.onSent(bytes.length);
        replies.room(bytes.length).put(bytes);
        for (Bytes frame; (frame = replies.next(Integer.MAX_VALUE)) != null; ) {
            peer.onReply(this, Reply.Frame.decode(frame));
        }
    }
}
