package io.lanner.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.jspecify.annotations.Nullable;

/** Gathers one connection's frames into a write for each turn, and tells how far its client is behind. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failed write or close ends the channel, which the conversation hears of.
final class Output {
    /** With this much unsent, a connection asks for no more messages. */
    private static final long FULL_BYTES = 1 << 20;

    /** With this much it takes none, and is no longer read. */
    private static final long OVERFULL_BYTES = 4 << 20;

    /** With this much unsent in all, any at all counts as full. */
    private static final long ALL_BYTES = 64 << 20;

    private static final long LINGER_MS = 1;

    /** How many answers go out at once after a client has been seen to wait for one. */
    private static final int PROMPT_ANSWERS = 256;

    private final Channel channel;
    private final AtomicLong allUnsent;
    private final Runnable onRoom;
    private final Runnable flush = this::flush;
    private @Nullable ByteBuf gathered;
    private long unsent;
    private long progressNs;
    private boolean wantsRoom;
    private boolean flushIsComing;
    private boolean lingers;
    private int lingering;
    private int promptAnswers;
    private @Nullable Future<?> lingerTimer;

    Output(Channel channel, AtomicLong allUnsent, Runnable onRoom) {
        this.channel = channel;
        this.allUnsent = allUnsent;
        this.onRoom = onRoom;
    }

    void write(ProtonBuffer frame) {
        int length = frame.getReadableBytes();
        if (gathered == null) {
            gathered = channel.alloc().ioBuffer(length);

            progressNs = unsent == 0 ? System.nanoTime() : progressNs;
        }
        if (!flushIsComing && !lingers) {
            flushIsComing = true;
            channel.eventLoop().execute(flush);
        } else if (!flushIsComing && lingerTimer == null) {
            lingerTimer = channel.eventLoop().schedule(this::onLingerEnd, LINGER_MS, TimeUnit.MILLISECONDS);
        }
        int at = gathered.ensureWritable(length).writerIndex();
        frame.readBytes(gathered.nioBuffer(at, length));
        gathered.writerIndex(at + length);
        count(length);
    }

    /**
     * For an answer that most clients do not wait for. It leaves with the next frame that cannot wait, or after a moment, which
     * spares both ends a system call and a waking.
     */
    void withoutHurry(Runnable answer) {
        lingers = promptAnswers == 0;
        promptAnswers = Math.max(0, promptAnswers - 1);
        lingering++;
        try {
            answer.run();
        } finally {
            lingers = false;
        }
    }

    /** If so, it says when there is room. */
    boolean isFull() {
        return exceeds(allUnsent.get() < ALL_BYTES ? FULL_BYTES : 0);
    }

    boolean isOverfull() {
        return exceeds(OVERFULL_BYTES);
    }

    boolean isStalled(Duration patience) {
        return unsent > 0 && System.nanoTime() - progressNs > patience.toNanos();
    }

    /** After what can be sent without waiting. */
    void close() {
        channel.eventLoop().execute(() -> {
            flush();
            channel.close();
        });
    }

    private boolean exceeds(long bytes) {
        wantsRoom |= unsent > bytes;
        return unsent > bytes;
    }

    private void onLingerEnd() {
        promptAnswers = lingering == 1 ? PROMPT_ANSWERS : 0;
        flush();
    }

    private void flush() {
        flushIsComing = false;
        lingering = 0;
        if (lingerTimer != null) {
            lingerTimer.cancel(false);
            lingerTimer = null;
        }
        ByteBuf frames = gathered;
        if (frames == null) {
            return;
        }
        gathered = null;
        int length = frames.readableBytes();
        channel.writeAndFlush(frames).addListener(done -> {
            count(-length);
            progressNs = System.nanoTime();
            if (wantsRoom) {
                wantsRoom = false;
                onRoom.run();
            }
        });
    }

    private void count(int bytes) {
        unsent += bytes;
        allUnsent.addAndGet(bytes);
    }
}
