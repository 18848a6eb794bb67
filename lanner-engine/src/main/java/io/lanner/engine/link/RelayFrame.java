package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.UUID;

/** What trunks carry beside circuits: which links are up, and letters for machines that are away. */
public sealed interface RelayFrame extends Frame {
    /** The routing servers that one has trunks with. Of two, the one with the higher stamp counts. */
    record Beacon(UUID router, long stamp, List<UUID> neighbours) implements RelayFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(100).putUuid(router).putLong(stamp).putUuids(neighbours);
        }
    }

    /**
     * The letters from one machine to another that belong together.
     *
     * @param round each starts again with all that is unconfirmed, and so replaces the one before; or {@link #ANSWERS}
     */
    record Bag(UUID from, UUID to, long round) {
        /** The round of receipts, which nothing replaces. */
        public static final long ANSWERS = 0;

        void encode(Encoder out) {
            out.putUuid(from).putUuid(to).putLong(round);
        }

        static Bag decode(Decoder in) {
            return new Bag(in.getUuid(), in.getUuid(), in.getLong());
        }
    }

    /**
     * A {@link Missive} that its sender has encrypted and signed. Answered by {@link Kept}.
     *
     * @param via the relays that have had it
     * @param heldMs for how long in all, each by its own clock
     */
    record Letter(Bag bag, long ticket, List<UUID> via, long heldMs, Bytes sealed) implements RelayFrame {
        @Override
        public void encode(Encoder out) {
            bag.encode(out.putByte(101));
            out.putLong(ticket).putUuids(via).putLong(heldMs).putBytes(sealed);
        }
    }

    /** The letter has been stored or read; or else, why not. */
    record Kept(Bag bag, long ticket, String refusal) implements RelayFrame {
        @Override
        public void encode(Encoder out) {
            bag.encode(out.putByte(102));
            out.putLong(ticket).putString(refusal);
        }
    }

    static Frame decode(int type, Decoder in) {
        return switch (type) {
            case 100 -> new Beacon(in.getUuid(), in.getLong(), in.getList(Decoder::getUuid));
            case 101 ->
                new Letter(Bag.decode(in), in.getLong(), in.getList(Decoder::getUuid), in.getLong(), in.getBytes());
            case 102 -> new Kept(Bag.decode(in), in.getLong(), in.getString());
            default -> throw Decoder.garbled("unknown frame " + type);
        };
    }
}
