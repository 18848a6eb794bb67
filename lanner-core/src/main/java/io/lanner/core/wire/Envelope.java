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
 * 38  the transaction's number (4), if a flag says so
 *     {@link Terms}, if a flag says so
 *     properties, as {@link Properties} encodes them
 *     body, unless it is over {@link Limits#INLINE_BODY_BYTES} and travels apart
 * </pre>
 *
 * @param transaction with the id's incarnation, it names the transaction that the message was sent in; or 0
 * @param inlineBody empty where the body travels apart
 */
public record Envelope(
        MessageId id,
        long sentMs,
        int priority,
        boolean express,
        int transaction,
        Terms terms,
        int bodyLength,
        Bytes properties,
        Bytes inlineBody) {
    public static final int MAX_PRIORITY = 7;

    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 38;
    private static final int EXPRESS = 1;
    private static final int IN_TRANSACTION = 2;
    private static final int HAS_TERMS = 4;

    public boolean hasSeparateBody() {
        return bodyLength > Limits.INLINE_BODY_BYTES;
    }

    /** What the message counts for in a quota. */
    public int size() {
        return HEADER_BYTES
                + (transaction == 0 ? 0 : Integer.BYTES)
                + (terms.isPlain() ? 0 : Terms.BYTES)
                + properties.length()
                + bodyLength;
    }

    public Bytes encode() {
        Encoder out = new Encoder(size() - bodyLength + inlineBody.length())
                .putByte(VERSION)
                .putByte((express ? EXPRESS : 0)
                        | (transaction == 0 ? 0 : IN_TRANSACTION)
                        | (terms.isPlain() ? 0 : HAS_TERMS))
                .putByte(priority)
                .putByte(0)
                .putUuid(id.incarnation())
                .putInt(id.counter())
                .putLong(sentMs)
                .putInt(bodyLength)
                .putShort(properties.length());
        if (transaction != 0) {
            out.putInt(transaction);
        }
        if (!terms.isPlain()) {
            terms.encode(out);
        }
        return out.putRaw(properties).putRaw(inlineBody).bytes();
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
        if (version != VERSION
                || (flags & ~(EXPRESS | IN_TRANSACTION | HAS_TERMS)) != 0
                || priority > MAX_PRIORITY
                || zero != 0) {
            throw Decoder.garbled("a message's header has values that this version does not know");
        }
        Limits.checkBody(bodyLength);
        int propertyBytes = in.getShort();
        int transaction = (flags & IN_TRANSACTION) == 0 ? 0 : in.getInt();
        if ((flags & IN_TRANSACTION) != 0 && transaction == 0) {
            throw Decoder.garbled("a message's transaction has no number");
        }
        Terms terms = (flags & HAS_TERMS) == 0 ? Terms.PLAIN : Terms.decode(in);
        Bytes properties = in.getRaw(propertyBytes);
        Bytes body = bodyLength > Limits.INLINE_BODY_BYTES ? Bytes.EMPTY : in.getRaw(bodyLength);
        in.expectEnd();
        return new Envelope(
                id, sentMs, priority, (flags & EXPRESS) != 0, transaction, terms, bodyLength, properties, body);
    }
}
