package io.lanner.core.wire;

import io.lanner.core.Limits;
import io.lanner.core.MessageId;

/**
 * A message as its sender encoded it. These bytes go to the log and on to the receiver unchanged.
 *
 * <pre>
 *  0  version (1)   flags (1)   priority (1)   zero (1)
 *  4  id: incarnation (16), counter (4)
 * 24  sent time, milliseconds since 1970 (8)
 * 32  body length (4)
 * 36  properties length (2)
 * 38  properties, as {@link Properties} encodes them
 *     body, unless it is over {@link Limits#INLINE_BODY_BYTES} and travels apart
 * </pre>
 *
 * @param inlineBody empty where the body travels apart
 */
public record Envelope(
        MessageId id, long sentMs, int priority, boolean express, int bodyLength, Bytes properties, Bytes inlineBody) {
    public static final int MAX_PRIORITY = 7;

    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 38;
    private static final int EXPRESS = 1;

    public boolean hasSeparateBody() {
        return bodyLength > Limits.INLINE_BODY_BYTES;
    }

    /** What the message counts for in a quota. */
    public int size() {
        return HEADER_BYTES + properties.length() + bodyLength;
    }

    public Bytes encode() {
        return new Encoder(HEADER_BYTES + properties.length() + inlineBody.length())
                .putByte(VERSION)
                .putByte(express ? EXPRESS : 0)
                .putByte(priority)
                .putByte(0)
                .putUuid(id.incarnation())
                .putInt(id.counter())
                .putLong(sentMs)
                .putInt(bodyLength)
                .putShort(properties.length())
                .putRaw(properties)
                .putRaw(inlineBody)
                .bytes();
    }

    /** The result's properties and body are views of {@code encoded}. */
    public static Envelope decode(Bytes encoded) {
        Decoder in = new Decoder(encoded);
        int version = in.getByte();
        int flags = in.getByte();
        int priority = in.getByte();
        int zero = in.getByte();
        MessageId id = new MessageId(in.getUuid(), in.getInt());
        long sentMs = in.getLong();
        int bodyLength = in.getInt();
        if (version != VERSION || (flags & ~EXPRESS) != 0 || priority > MAX_PRIORITY || zero != 0) {
            throw Decoder.garbled("a message's header has values that this version does not know");
        }
        Limits.checkBody(bodyLength);
        Bytes properties = in.getRaw(in.getShort());
        Bytes body = bodyLength > Limits.INLINE_BODY_BYTES ? Bytes.EMPTY : in.getRaw(bodyLength);
        in.expectEnd();
        return new Envelope(id, sentMs, priority, flags == EXPRESS, bodyLength, properties, body);
    }
}
