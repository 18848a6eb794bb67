package io.lanner.amqp.message;

import io.lanner.Message;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.Found;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import org.apache.qpid.protonj2.types.messaging.Header;

/** Puts one AMQP message together, as its payload comes. */
public final class Assembler {
    private static final long LONGEST_TTL_MS = 0xFFFF_FFFFL;

    private final Iterator<Original.Segment> segments;
    private final int framingBytes;
    private final long length;
    private Bytes header;
    private int payloadLeft;

    public Assembler(Found found, Codec codec) {
        Original stored = found.message().isCiphertext() ? null : Original.of(found);
        Original annotated = stored == null ? null : stored.annotated(ToAmqp.vouched(found.message()), codec);
        Original original = annotated != null ? annotated : ToAmqp.original(found, codec);
        if (!found.expires() && found.message().timeToBeReceived().isPresent()) {
            original = original.withoutExpiry(codec);
        }
        this.header = headerNow(found, original, codec);
        this.segments = original.segments().iterator();
        int framing = header.length();
        for (Original.Segment segment : original.segments()) {
            framing += segment.framing().length();
        }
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
        return out.bytes();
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
