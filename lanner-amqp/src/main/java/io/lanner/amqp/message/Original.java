package io.lanner.amqp.message;

import io.lanner.GatewayAccess;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.Found;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.jspecify.annotations.Nullable;

/**
 * An AMQP message without its payload, which is stored as Lanner's body. The two together give back the sender's bytes.
 *
 * <pre>
 * protocol (1)   priority (1)   header   count (4)   for each segment: framing, payload length (4)
 * </pre>
 *
 * @param priority Lanner's, as it was made from the header
 * @param header that section, which alone may change on the way
 */
record Original(int priority, Bytes header, List<Segment> segments) {
    private static final int AMQP = 1;

    /** Bytes to send as they are, and how much of the payload follows them. */
    record Segment(Bytes framing, int payloadBytes) {}

    Bytes encode() {
        return new Encoder(256)
                .putByte(AMQP)
                .putByte(priority)
                .putBytes(header)
                .putList(
                        segments,
                        (segment, out) -> out.putBytes(segment.framing()).putInt(segment.payloadBytes()))
                .bytes();
    }

    /**
     * With these among its message annotations, which AMQP lets a broker change, and with none that its sender has put in their
     * place. Null if it cannot be rewritten.
     */
    @Nullable
    Original annotated(Map<Symbol, Object> vouched, Codec codec) {
        if (vouched.isEmpty() && !mentions(Annotations.PREFIX)) {
            return this;
        }
        return with(SectionHead.MESSAGE_ANNOTATIONS, codec, own -> {
            Map<Symbol, Object> all = new LinkedHashMap<>(own.annotations);
            all.keySet().removeAll(Annotations.VOUCHED);
            all.putAll(vouched);
            return new MessageAnnotations(all);
        });
    }

    /**
     * With the response queue that its sender's rights were checked for, as this machine has to write it, in place of a reply-to
     * that means another. Null if it cannot be rewritten.
     */
    @Nullable
    Original replyingTo(Optional<String> checked, Codec codec) {
        return with(
                SectionHead.PROPERTIES,
                codec,
                own -> meansAnother(own.properties.getReplyTo(), checked)
                        ? own.properties.setReplyTo(checked.orElse(null))
                        : null);
    }

    private static boolean meansAnother(@Nullable String written, Optional<String> checked) {
        try {
            return written != null
                    && !checked.equals(Optional.of(Address.parse(written).toString()));
        } catch (MessageQueueException anotherBrokers) {
            return false;
        }
    }

    private boolean mentions(String text) {
        Bytes framing = segments.get(0).framing();
        return new String(framing.array(), framing.offset(), framing.length(), StandardCharsets.ISO_8859_1)
                .contains(text);
    }

    /** For a dead letter or a journal's copy, which a client would otherwise drop unread. */
    Original withoutExpiry(Codec codec) {
        return Objects.requireNonNullElse(
                with(SectionHead.PROPERTIES, codec, own -> {
                    own.properties.clearAbsoluteExpiryTime();
                    return own.properties;
                }),
                this);
    }

    /** Replaces or adds one section before the body, unless the function gives null. The others keep their bytes. */
    private @Nullable Original with(int code, Codec codec, Function<Sections, @Nullable Object> section) {
        Segment first = segments.get(0);
        Encoder framing = new Encoder(256);
        Sections own = new Sections();
        Bytes rest = first.framing();
        try {
            for (SectionHead head; (head = SectionHead.of(rest)) != null && head.code() <= code; ) {
                Decoder in = new Decoder(rest);
                Bytes bytes = in.getRaw(Math.toIntExact(head.headBytes() + head.contentBytes()));
                if (head.code() == code) {
                    own.add(codec.decode(bytes));
                } else {
                    framing.putRaw(bytes);
                }
                rest = in.getRest();
            }
            Object replacement = section.apply(own);
            if (replacement == null) {
                return this;
            }
            framing.putRaw(codec.encode(replacement));
        } catch (RuntimeException notWritable) {
            return null; // The codec reads some values that it cannot write, and those must not block the queue.
        }
        List<Segment> changed = new ArrayList<>(segments);
        changed.set(0, new Segment(framing.putRaw(rest).bytes(), first.payloadBytes()));
        return new Original(priority, header, changed);
    }

    /** Null for a message that did not come by AMQP, or has been changed since. */
    static @Nullable Original of(Found found) {
        Decoder in = new Decoder(GatewayAccess.originalOf(found.message()));
        try {
            if (!in.hasMore() || in.getByte() != AMQP) {
                return null;
            }
            Original original = new Original(
                    in.getByte(), in.getBytes(), in.getList(each -> new Segment(each.getBytes(), each.getInt())));
            long payload = 0;
            for (Segment segment : original.segments) {
                payload += Integer.toUnsignedLong(segment.payloadBytes());
            }

            return payload == found.bodyLength() && !original.segments.isEmpty() && isHeader(original.header)
                    ? original
                    : null;
        } catch (MessageQueueException notOurs) {
            return null;
        }
    }

    private static boolean isHeader(Bytes bytes) {
        SectionHead head = SectionHead.of(bytes);
        return head == null
                ? bytes.length() == 0
                : head.code() == SectionHead.HEADER && head.headBytes() + head.contentBytes() == bytes.length();
    }
}
