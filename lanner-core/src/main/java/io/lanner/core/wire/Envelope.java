package io.lanner.core.wire;

import io.lanner.core.Limits;
import io.lanner.core.MessageId;

/**
 * A message as its sender encoded it. Unless it is encrypted, these bytes go to the log and on to the receiver unparsed.
 *
 * <pre>
 *  0  version (1)   flags (1)   priority (1)   whether a named sender is an administrator (1)
 *  4  id: incarnation (16), counter (4)
 * 24  sent time, milliseconds since 1970 (8)
 * 32  body length (4)
 * 36  properties length (2)
 * 38  the transaction's number (4), if a flag says so
 *     {@link Terms}, if a flag says so
 *     the sender's name and its length (2), unless that is the owner
 *     the seal and its length (4), if the body is ciphertext
 *     properties, as {@link Properties} encodes them
 *     body, unless it is over {@link Limits#INLINE_BODY_BYTES} and travels apart
 * </pre>
 *
 * @param transaction with the id's incarnation, it names the transaction that the message was sent in; or 0
 * @param seal what its destination needs to decrypt the body; empty unless that is ciphertext
 * @param inlineBody empty where the body travels apart
 */
public record Envelope(
        MessageId id,
        long sentMs,
        int priority,
        boolean express,
        int transaction,
        Terms terms,
        Sender sender,
        Bytes seal,
        int bodyLength,
        Bytes properties,
        Bytes inlineBody) {
    public static final int MAX_PRIORITY = 7;

    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 38;
    private static final int EXPRESS = 1;
    private static final int IN_TRANSACTION = 2;
    private static final int HAS_TERMS = 4;
    private static final int HAS_SENDER = 8;
    private static final int SEALED = 16;
    private static final int ADMINISTRATOR_AT = 3;

    /** A key, and a tag for each part of the largest body. */
    private static final int SEAL_BYTES = 72 << 10;

    public boolean isSealed() {
        return seal.length() > 0;
    }

    /** With its body encrypted, or decrypted. That never changes the length. */
    public Envelope withSeal(Bytes seal, Bytes inlineBody) {
        return new Envelope(
                id, sentMs, priority, express, transaction, terms, sender, seal, bodyLength, properties, inlineBody);
    }

    public Envelope with(Terms terms, Sender sender, Bytes properties) {
        return new Envelope(
                id, sentMs, priority, express, transaction, terms, sender, seal, bodyLength, properties, inlineBody);
    }

    /** Without its body, and sharing no memory with the bytes that it was decoded from. */
    public Envelope detached() {
        return new Envelope(
                id,
                sentMs,
                priority,
                express,
                transaction,
                terms,
                new Sender(sender.name().copy(), sender.administrator()),
                seal.copy(),
                bodyLength,
                properties.copy(),
                Bytes.EMPTY);
    }

    /** Only the queue manager knows this at the moment of the send, so it writes it into the sender's bytes. */
    public static void stampAdministrator(Bytes encoded, boolean administrator) {
        encoded.array()[encoded.offset() + ADMINISTRATOR_AT] = (byte) (administrator ? 1 : 0);
    }

    public static boolean startsLikeOne(Bytes bytes) {
        return bytes.length() > 0 && bytes.array()[bytes.offset()] == VERSION;
    }

    public boolean hasSeparateBody() {
        return bodyLength > Limits.INLINE_BODY_BYTES;
    }

    /** What the message counts for in a quota. */
    public int size() {
        return HEADER_BYTES
                + (transaction == 0 ? 0 : Integer.BYTES)
                + (terms.isPlain() ? 0 : Terms.BYTES)
                + (sender.isOwner() ? 0 : Short.BYTES + sender.name().length())
                + (isSealed() ? Integer.BYTES + seal.length() : 0)
                + properties.length()
                + bodyLength;
    }

    public Bytes encode() {
        Encoder out = new Encoder(size() - bodyLength + inlineBody.length())
                .putByte(VERSION)
                .putByte((express ? EXPRESS : 0)
                        | (transaction == 0 ? 0 : IN_TRANSACTION)
                        | (terms.isPlain() ? 0 : HAS_TERMS)
                        | (sender.isOwner() ? 0 : HAS_SENDER)
                        | (isSealed() ? SEALED : 0))
                .putByte(priority)
                .putBoolean(!sender.isOwner() && sender.administrator())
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
        if (!sender.isOwner()) {
            out.putShort(sender.name().length()).putRaw(sender.name());
        }
        if (isSealed()) {
            out.putBytes(seal);
        }
        return out.putRaw(properties).putRaw(inlineBody).bytes();
    }

    /** The result's properties and body are views of {@code encoded}. */
    public static Envelope decode(Bytes encoded) {
        Decoder in = new Decoder(encoded);
        int version = in.getByte();
        int flags = in.getByte();
        int priority = in.getByte();
        int administrator = in.getByte();
        MessageId id = new MessageId(in.getUuid(), in.getInt());
        long sentMs = in.getLong();
        int bodyLength = in.getInt();
        if (version != VERSION
                || (flags & ~(EXPRESS | IN_TRANSACTION | HAS_TERMS | HAS_SENDER | SEALED)) != 0
                || priority > MAX_PRIORITY
                || administrator > ((flags & HAS_SENDER) == 0 ? 0 : 1)) {
            throw Decoder.garbled("a message's header has values that this version does not know");
        }
        Limits.checkBody(bodyLength);
        int propertyBytes = in.getShort();
        int transaction = (flags & IN_TRANSACTION) == 0 ? 0 : in.getInt();
        if ((flags & IN_TRANSACTION) != 0 && transaction == 0) {
            throw Decoder.garbled("a message's transaction has no number");
        }
        Terms terms = (flags & HAS_TERMS) == 0 ? Terms.PLAIN : Terms.decode(in);
        Sender sender = (flags & HAS_SENDER) == 0
                ? Sender.OWNER
                : new Sender(field(in, in.getShort(), Sender.NAME_BYTES), administrator == 1);
        Bytes seal = (flags & SEALED) == 0 ? Bytes.EMPTY : field(in, in.getInt(), SEAL_BYTES);
        if (seal.length() > 0 && !terms.protection().encrypts()) {
            throw Decoder.garbled("a message has a seal and is not encrypted");
        }
        Bytes properties = in.getRaw(propertyBytes);
        Bytes body = bodyLength > Limits.INLINE_BODY_BYTES ? Bytes.EMPTY : in.getRaw(bodyLength);
        in.expectEnd();
        return new Envelope(
                id,
                sentMs,
                priority,
                (flags & EXPRESS) != 0,
                transaction,
                terms,
                sender,
                seal,
                bodyLength,
                properties,
                body);
    }

    private static Bytes field(Decoder in, int length, int most) {
        if (length < 1 || length > most) {
            throw Decoder.garbled("a message's sender or seal has " + length + " bytes");
        }
        return in.getRaw(length);
    }
}
