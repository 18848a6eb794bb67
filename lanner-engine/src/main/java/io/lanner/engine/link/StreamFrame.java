package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Position;
import io.lanner.engine.state.Refusal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries a stream. Each opening has a channel number of its own, so what is left of an earlier one is ignored. */
public sealed interface StreamFrame extends Frame {
    int channel();

    /** From the destination to the sender; all others go the other way. */
    sealed interface Answer extends StreamFrame {}

    /** Names a message of the stream, as {@link Position} does. */
    record Stamp(long lookupId, long ms) {
        public static final Stamp NONE = new Stamp(0, 0);

        public static Stamp of(Item item) {
            return new Stamp(item.lookupId(), item.arrivedMs());
        }

        void encode(Encoder out) {
            out.putLong(lookupId).putLong(ms);
        }

        static Stamp decode(Decoder in) {
            return new Stamp(in.getLong(), in.getLong());
        }
    }

    /**
     * What has befallen a message that has been in a queue.
     *
     * @param expiresMs by the clock of the stamps, or 0
     */
    record Past(Provenance note, long expiresMs, int deliveries) {}

    /**
     * One message.
     *
     * @param flags those of its {@link Item} that tell of its transaction. With {@code CONTINUED}, it must not appear without the next.
     * @param past for one that goes back to a system queue of its sender's, or that moves with its queue
     */
    record Parcel(Stamp stamp, int flags, @Nullable Past past, Bytes message) {
        /** A flag: a relay may hold a copy, so only the destination can say whether its time to get there has run out. */
        public static final int TIMED = 4;

        private static final int SENT_FLAGS = Item.TRANSACTIONAL | Item.CONTINUED | TIMED;

        public static int flagsOf(Item item, boolean timed) {
            return (item.flags() & (Item.TRANSACTIONAL | Item.CONTINUED)) | (timed ? TIMED : 0);
        }

        /** Writes all but the message, for a writer that copies that from elsewhere. */
        public static void encodeHead(Encoder out, Stamp stamp, int flags, @Nullable Past past) {
            stamp.encode(out);
            out.putByte(flags & SENT_FLAGS).putBoolean(past != null);
            if (past != null) {
                past.note().encode(out);
                out.putLong(past.expiresMs()).putInt(past.deliveries());
            }
        }

        public boolean has(int flag) {
            return (flags & flag) != 0;
        }

        void encode(Encoder out) {
            encodeHead(out, stamp, flags, past);
            out.putBytes(message);
        }

        static Parcel decode(Decoder in) {
            return new Parcel(
                    Stamp.decode(in),
                    in.getByte() & SENT_FLAGS,
                    in.getBoolean() ? new Past(Provenance.decode(in), in.getLong(), in.getInt()) : null,
                    in.getBytes());
        }
    }

    /** Answered by a {@link Receipt}, then {@link Busy} if there is no room for the bytes last found wanting. */
    record Open(int channel, UUID stream, String path, long neededBytes) implements StreamFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(20).putInt(channel).putUuid(stream).putString(path).putLong(neededBytes);
        }
    }

    /**
     * Says that nothing lies between the previous lookup id and its first, whatever was purged or has expired there.
     *
     * @param nowMs by the clock that made the stamps, so that each message's age is known without two clocks agreeing
     */
    record Transfer(int channel, long previous, long nowMs, List<Parcel> parcels) implements StreamFrame {
        @Override
        public void encode(Encoder out) {
            encodeHead(out, channel, previous, nowMs).putList(parcels, Parcel::encode);
        }

        public static Encoder encodeHead(Encoder out, int channel, long previous, long nowMs) {
            return out.putByte(21).putInt(channel).putLong(previous).putLong(nowMs);
        }
    }

    /**
     * Part of a large body. All come before the transfer of its message.
     *
     * @param message comes with the first, so that the body can be judged and decrypted as it arrives
     */
    record Part(int channel, Stamp of, Bytes message, int index, Bytes bytes) implements StreamFrame {
        @Override
        public void encode(Encoder out) {
            of.encode(out.putByte(22).putInt(channel));
            out.putBytes(message).putInt(index).putBytes(bytes);
        }
    }

    /** An encoded {@link Transfer} or {@link Part}, under the key of the machine on which its messages were sent. */
    record Signed(int channel, Bytes signature, Bytes frame) implements StreamFrame {
        /**
         * What is signed. A frame holds its messages' places in their stream, and a place is taken once. So with the stream, the
         * machine and the queue covered too, there is nowhere to replay it.
         */
        public static Bytes text(UUID stream, UUID destination, String path, Bytes frame) {
            Encoder where = new Encoder(128)
                    .putString("stream")
                    .putUuid(stream)
                    .putUuid(destination)
                    .putString(path);
            return Bytes.of(Digests.sha256(where.bytes(), frame));
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(25).putInt(channel).putBytes(signature).putBytes(frame);
        }
    }

    /** The sender has dead-lettered what was refused up to here. */
    record Confirm(int channel, long through) implements StreamFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(23).putInt(channel).putLong(through);
        }
    }

    record Close(int channel) implements StreamFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(24).putInt(channel);
        }
    }

    /**
     * What the destination has made durable, and what it holds beyond that from an earlier link.
     *
     * @param staged the last message of an unfinished transaction
     * @param body the message whose body it has that many parts of
     */
    record Receipt(int channel, Position taken, List<Refusal> refusals, Stamp staged, Stamp body, int parts)
            implements Answer {
        @Override
        public void encode(Encoder out) {
            taken.encode(out.putByte(30).putInt(channel));
            staged.encode(out.putList(refusals, Refusal::encode));
            body.encode(out);
            out.putInt(parts);
        }
    }

    /** Ends the channel for lack of room. The sender opens another later. */
    record Busy(int channel, String reason, long neededBytes) implements Answer {
        @Override
        public void encode(Encoder out) {
            out.putByte(31).putInt(channel).putString(reason).putLong(neededBytes);
        }
    }

    /** Ends the channel, since its queue has left for another machine. The receipt before it is the last word on the stream. */
    record Moved(int channel) implements Answer {
        @Override
        public void encode(Encoder out) {
            out.putByte(32).putInt(channel);
        }
    }

    static Frame decode(int type, Decoder in) {
        int channel = in.getInt();
        return switch (type) {
            case 20 -> new Open(channel, in.getUuid(), in.getString(), in.getLong());
            case 21 -> new Transfer(channel, in.getLong(), in.getLong(), in.getList(Parcel::decode));
            case 22 -> new Part(channel, Stamp.decode(in), in.getBytes(), in.getInt(), in.getBytes());
            case 25 -> new Signed(channel, in.getBytes(), in.getBytes());
            case 23 -> new Confirm(channel, in.getLong());
            case 24 -> new Close(channel);
            case 30 ->
                new Receipt(
                        channel,
                        Position.decode(in),
                        in.getList(Refusal::decode),
                        Stamp.decode(in),
                        Stamp.decode(in),
                        in.getInt());
            case 32 -> new Moved(channel);
            case 31 -> new Busy(channel, in.getString(), in.getLong());
            default -> throw Decoder.garbled("unknown frame " + type);
        };
    }
}
