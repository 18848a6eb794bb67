package io.lanner.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.FrameBuffer;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Verifier;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One connection of a session: its handshake and its buffers. Writes need the session's lock; reads do not. */
final class Link {
    private static final long HANDSHAKE_NS = 30_000_000_000L;
    private static final int READ_BYTES = 64 << 10;
    private static final int BACKLOG_BYTES = 256 << 10;

    private final Dialer.Line line;
    private final ReentrantLock lock;
    private final Condition drained;
    private final FrameBuffer inbound = new FrameBuffer();
    private Encoder filling = new Encoder(2048);
    private Encoder leaving = new Encoder(2048);
    private volatile @Nullable Silence silence;
    private boolean writing;
    private long writes;

    /** Whether a thread waits to take over from the one that writes. */
    private boolean relieved;

    Link(Dialer.Line line, ReentrantLock lock) {
        this.line = line;
        this.lock = lock;
        this.drained = lock.newCondition();
    }

    /** Unless the line is trusted, each end proves that it knows the credential, and the secret never travels. */
    Reply.Welcome logIn(UUID session, long attempt, boolean resume) throws IOException {
        Reply.Welcome welcome = greet(session, attempt, resume);
        line.replicas().learn("", welcome.replicas());
        return welcome;
    }

    /** From now on a read fails, and a write ends, once the other end has been silent for too long. */
    void expectPulses() {
        silence = new Silence(line.transport());
    }

    /** Whether it should be sent something, to which it will answer with a pulse. */
    boolean isQuiet() {
        Silence watched = silence;
        return watched != null && watched.isTimeToAsk();
    }

    private Reply.Welcome greet(UUID session, long attempt, boolean resume) throws IOException {
        Credential credential = line.credential();
        Request.Hello hello = new Request.Hello(
                credential.user,
                new Encoder(Protocol.NONCE_BYTES).putUuid(UUID.randomUUID()).bytes());
        Reply.Challenge challenge = exchange(hello, Reply.Challenge.class);
        if (line.trusted()) {
            return exchange(
                    new Request.Login(Bytes.of(credential.secret.getBytes(UTF_8)), session, attempt, resume),
                    Reply.Welcome.class);
        }
        if (line.expectedPort().orElse(challenge.port()) != challenge.port()) {
            throw impostor();
        }
        Verifier.Secret secret = credential.secretFor(challenge);
        Bytes exchange = Protocol.exchange(hello, challenge);
        Reply.Welcome welcome =
                exchange(new Request.Login(secret.proof(exchange), session, attempt, resume), Reply.Welcome.class);
        if (!MessageDigest.isEqual(
                secret.verifier().signature(exchange).toArray(),
                welcome.signature().toArray())) {
            throw impostor();
        }
        return welcome;
    }

    static MessageQueueException impostor() {
        return new MessageQueueException(
                ErrorCode.ACCESS_DENIED,
                "what answers on that port is not the queue manager that knows this credential; check the port");
    }

    <T extends Reply> T exchange(Request request, Class<T> expected) throws IOException {
        new Request.Frame(1, 0, request).encode(filling);
        line.transport().write(filling.bytes());
        filling.clear();
        long patienceNs = !line.replicas().isReplicated()
                ? HANDSHAKE_NS
                : request instanceof Request.Hello
                        ? TimeUnit.MILLISECONDS.toNanos(SocketTransport.REPLICA_MS)
                        : HANDSHAKE_NS / 3;
        for (long start = System.nanoTime(); System.nanoTime() - start < patienceNs; ) {
            Bytes bytes = inbound.next(Protocol.HANDSHAKE_FRAME_BYTES);
            Reply.Frame frame = bytes == null ? null : Reply.Frame.decode(bytes);
            if (frame == null) {
                line.transport().read(inbound.room(Protocol.HANDSHAKE_FRAME_BYTES));
            } else if (frame.reply() instanceof Reply.Elsewhere elsewhere) {
                line.replicas().learn(elsewhere.leader(), elsewhere.replicas());
                throw new NotLeaderException(elsewhere);
            } else if (frame.number() != Reply.Frame.PULSE) {
                return expect(frame.reply(), expected);
            }
        }
        throw new IOException("what listens there does not answer");
    }

    static <T extends Reply> T expect(Reply reply, Class<T> expected) {
        if (reply instanceof Reply.Failed failed) {
            throw failed.toException(); // Even for a caller that expects any reply.
        }
        if (!expected.isInstance(reply)) {
            throw Decoder.garbled("an unexpected reply, " + reply.getClass().getSimpleName());
        }
        return expected.cast(reply);
    }

    /** The replies that one read completes; often none. */
    List<Reply.Frame> read() throws IOException {
        ByteBuffer room = inbound.room(READ_BYTES);
        int before = room.position();
        line.transport().read(room);
        Silence watched = silence;
        if (watched != null) {
            watched.onPoll(room.position() > before);
        }
        List<Reply.Frame> replies = new ArrayList<>();
        for (Bytes frame; (frame = inbound.next(Protocol.FRAME_BYTES)) != null; ) {
            replies.add(Reply.Frame.decode(frame));
        }
        return replies;
    }

    void append(Request.Frame frame) {
        frame.encode(filling);
    }

    int unwrittenBytes() {
        return filling.length();
    }

    /**
     * Like {@link #offer}, but with a backlog it waits its turn and takes the writing over. So a fast sender can neither
     * pile bytes up, nor keep another thread writing for it without end.
     */
    void flush() {
        if (writing && filling.length() >= BACKLOG_BYTES) {
            relieved = true;
            for (long current = writes; writing && writes == current; ) {
                drained.awaitUninterruptibly();
            }
        }
        offer();
    }

    /** Writes what was appended, letting go of the lock meanwhile, or leaves it to the thread that already writes. */
    void offer() {
        if (writing) {
            return;
        }
        writing = true;
        relieved = false;
        try {
            while (filling.length() > 0 && !relieved) {
                Encoder full = filling;
                filling = leaving;
                leaving = full;
                writes++;
                writeUnlocked(full);
            }
        } finally {
            writing = false;
            drained.signalAll();
        }
    }

    private void writeUnlocked(Encoder bytes) {
        Silence watched = silence;
        if (watched != null) {
            watched.setWriting(true);
        }
        lock.unlock();
        try {
            line.transport().write(bytes.bytes());
        } catch (IOException brokenConnection) {
            // The reader meets the same break, after any last words from the queue manager.
        } finally {
            if (watched != null) {
                watched.setWriting(false);
            }
            bytes.clear();
            lock.lock();
        }
    }

    void close() {
        Silence watched = silence;
        if (watched != null) {
            watched.end();
        }
        line.transport().close();
    }
}
