package io.lanner.amqp.message;

import io.lanner.Message;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.Found;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.jspecify.annotations.Nullable;

/** Puts one AMQP message together, as its payload comes. */
public final class Assembler {
    private static final long LONGEST_TTL_MS = 0xFFFF_FFFFL;

    private final Iterator<Original.Segment> segments;
    private final int framingBytes;
    private final long length;
    private final Censor censor;
    private Bytes header;
    private int payloadLeft;

    public Assembler(Found found, Codec codec) {
        Original stored = stored(found, codec);
        Original original = stored != null ? stored : ToAmqp.original(found, codec);
        if (!found.expires() && found.message().timeToBeReceived().isPresent()) {
            original = original.withoutExpiry(codec);
        }
        this.header = headerNow(found, original, codec);
        this.segments = original.segments().iterator();
        int framing = header.length();
        for (Original.Segment segment : original.segments()) {
            framing += segment.framing().length();
        }
        this.censor = new Censor(
                (long) header.length() + original.segments().get(0).framing().length());
        this.framingBytes = framing;
        this.length = (long) framing + found.bodyLength();
    }

    public long length() {
        return length;
    }

    /** The next bytes to send, for the next part of the payload. */
    public Bytes add(Bytes part) {
        Encoder out = new Encoder(framingBytes + part.length()).putRaw(header);
        header = Bytes.EMPTY;
        for (int at = 0; payloadLeft > 0 ? at < part.length() : segments.hasNext(); ) {
            if (payloadLeft == 0) {
                Original.Segment segment = segments.next();
                out.putRaw(segment.framing());
                payloadLeft = segment.payloadBytes();
            }
            int count = Math.min(payloadLeft, part.length() - at);
            out.putRaw(new Bytes(part.array(), part.offset() + at, count));
            at += count;
            payloadLeft -= count;
        }
        return censor.pass(out.bytes());
    }

    /** What its AMQP sender wrote, but for what the queue manager vouches for. Null if there is nothing to go by. */
    private static @Nullable Original stored(Found found, Codec codec) {
        Message message = found.message();
        Map<Symbol, Object> vouched = ToAmqp.vouched(message);
        Original original = message.isCiphertext() ? null : Original.of(found);
        if (original != null && vouched.containsKey(Annotations.SENDER)) {
            original = original.replyingTo(message.responseQueue(), codec);
        }
        return original == null ? null : original.annotated(vouched, codec);
    }

    private static Bytes headerNow(Found found, Original original, Codec codec) {
        Message message = found.message();
        int priority = found.envelope().priority();
        Optional<Duration> timeLeft = message.timeToBeReceived();
        if (!message.isRedelivered() && timeLeft.isEmpty() && priority == original.priority()) {
            return original.header();
        }
        Sections sections = new Sections();
        sections.addAll(original.header(), codec);
        Header header = sections.header.setDeliveryCount(message.abortCount()).clearTimeToLive();
        if (message.isRedelivered()) {
            header.clearFirstAcquirer();
        }
        if (priority != original.priority()) {
            header.setPriority((byte) priority);
        }
        timeLeft.map(Duration::toMillis)
                .filter(ms -> ms <= LONGEST_TTL_MS && found.expires())
                .ifPresent(header::setTimeToLive);
        return codec.encode(header);
    }
}
