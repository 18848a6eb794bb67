package io.lanner.amqp.message;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes an AMQP message apart as it arrives: its payload goes on at once, and the rest is kept. */
public final class Dissector {
    /** All of a message but its payload. It has to fit among Lanner's properties. */
    private static final int FRAMING_BYTES = Limits.PROPERTY_BYTES;

    private final Codec codec;
    private final Consumer<Bytes> payload;
    private final Sections sections = new Sections();
    private final List<Original.Segment> segments = new ArrayList<>(1);
    private final Encoder framing = new Encoder(128);
    private final Encoder unparsed = new Encoder(0);
    private Bytes header = Bytes.EMPTY;
    private long kept;
    private long payloadLeft;
    private int lastCode;
    private @Nullable SectionHead body;
    private @Nullable Shape typed;

    /** The payload comes as views of what is written. */
    public Dissector(Codec codec, Consumer<Bytes> payload) {
        this.codec = codec;
        this.payload = payload;
    }

    public void write(Bytes bytes) {
        Bytes rest =
                unparsed.length() == 0 ? bytes : unparsed.putRaw(bytes).bytes().copy();
        unparsed.clear();
        while (rest.length() > 0) {
            int used = payloadLeft > 0 ? passPayload(rest) : takeSection(rest);
            if (used < 0) {
                checkFraming(rest.length());
                unparsed.putRaw(rest);
                return;
            }
            rest = new Bytes(rest.array(), rest.offset() + used, rest.length() - used);
        }
    }

    public Optional<String> to() {
        return Optional.ofNullable(sections.properties.getTo());
    }

    /** Known before any of its payload is passed on. */
    public boolean asksForEncryption() {
        return ToLanner.asks(sections, ToLanner.ENCRYPT);
    }

    /** The message without its body. */
    public Message finish() {
        if (payloadLeft > 0 || unparsed.length() > 0 || lastCode == 0) {
            throw Codec.malformed("it ends too soon");
        }
        if (framing.length() > 0 || segments.isEmpty()) {
            endSegment(0);
        }
        return GatewayAccess.build(
                ToLanner.builder(sections, body),
                new Original(ToLanner.priority(sections.header), header, segments).encode());
    }

    private int passPayload(Bytes rest) {
        int count = (int) Math.min(payloadLeft, rest.length());
        payloadLeft -= count;
        if (typed != null) {
            typed.take(rest.array(), rest.offset(), rest.offset() + count); // Or it would be spoilt on its way out.
        }
        payload.accept(front(rest, count));
        return count;
    }

    /** Returns how many bytes it has used; negative if it needs more. */
    private int takeSection(Bytes rest) {
        SectionHead head = SectionHead.of(rest);
        if (head == null) {
            return -1;
        }
        long length = head.headBytes() + head.contentBytes();
        if (head.isBody()) {
            checkOrder(head);
            int framed = head.isPlain() ? head.headBytes() : 0;
            Limits.checkBody(length - framed);
            body = head;
            typed = head.isPlain() ? null : new Shape();
            framing.putRaw(front(rest, framed));
            endSegment((int) (length - framed));
            return framed;
        }
        checkFraming(length);
        if (length > rest.length()) {
            return -1;
        }
        checkOrder(head);
        Bytes section = front(rest, (int) length);
        sections.add(codec.decode(section));
        if (head.code() == SectionHead.HEADER) {
            header = section.copy();
        } else if (head.code() != SectionHead.DELIVERY_ANNOTATIONS) {
            framing.putRaw(section);
        }
        return section.length();
    }

    private void checkOrder(SectionHead head) {
        int code = head.code();
        if (!SectionHead.mayFollow(lastCode, code)) {
            throw Codec.malformed("its sections are out of order");
        }
        if (code == SectionHead.DATA && !head.isPlain()) {
            throw Codec.malformed("a data section is not binary");
        }
        lastCode = code;
    }

    private void endSegment(int payloadBytes) {
        checkFraming(0);
        kept += framing.length() + 2L * Integer.BYTES;
        segments.add(new Original.Segment(framing.bytes().copy(), payloadBytes));
        framing.clear();
        payloadLeft = payloadBytes;
    }

    private void checkFraming(long more) {
        if (kept + framing.length() + more > FRAMING_BYTES) {
            throw new MessageQueueException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "all of a message but its body is limited to " + FRAMING_BYTES
                            + " bytes; use fewer properties or sections");
        }
    }

    private static Bytes front(Bytes bytes, int count) {
        return new Bytes(bytes.array(), bytes.offset(), count);
    }
}
