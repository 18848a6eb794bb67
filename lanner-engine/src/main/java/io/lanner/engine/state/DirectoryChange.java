package io.lanner.engine.state;

import io.lanner.core.address.Address;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.UUID;

/** A change to this machine's copy of the directory, or to its part in moving a public queue. */
public sealed interface DirectoryChange extends Change {
    int FIRST_TYPE = 100;

    record Learnt(Increment increment) implements DirectoryChange {
        @Override
        public void encode(Encoder out) {
            increment.encode(out.putByte(100));
        }

        @Override
        public void applyTo(State state) {
            state.directory().apply(increment, increment.encoded().length());
        }
    }

    /** No other machine has a better copy, so this one counts as whole. */
    record Trusted() implements DirectoryChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(101);
        }

        @Override
        public void applyTo(State state) {
            state.directory().trust();
        }
    }

    /** All of the copy that is not in its pages. Only a checkpoint and a salvage have this and the next. */
    record Standing(
            long version,
            long highest,
            long lastNumber,
            long staleThrough,
            Listing.Charter charter,
            List<Increment> recent)
            implements DirectoryChange {
        @Override
        public void encode(Encoder out) {
            charter.encode(out.putByte(102)
                    .putLong(version)
                    .putLong(highest)
                    .putLong(lastNumber)
                    .putLong(staleThrough));
            out.putList(recent, Increment::encode);
        }

        @Override
        public void applyTo(State state) {
            state.directory.stand(this);
        }
    }

    record Shelved(Increment.Stamped listing) implements DirectoryChange {
        @Override
        public void encode(Encoder out) {
            listing.encode(out.putByte(103));
        }

        @Override
        public void applyTo(State state) {
            state.directory().put(listing);
        }
    }

    /** A lone machine's own directory gives way to an enterprise's. */
    record Emptied() implements DirectoryChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(104);
        }

        @Override
        public void applyTo(State state) {
            state.emptyDirectory();
        }
    }

    /**
     * How far a queue has got in moving to or from this machine.
     *
     * @param queue as it is to be listed, with the machine that it goes to
     * @param number that of the queue here, which may have been deleted since
     *
     */
    record Move(Phase phase, Listing.PublicQueue queue, UUID source, int number) implements DirectoryChange {
        /** Its name is its encoding. */
        public enum Phase {
            ARRIVING,
            /** Its messages go into an outgoing queue. */
            PACKING,
            /** They all have, and the queue here is gone. */
            SENDING,
            /** The directory has been told. The record stays, for senders that have yet to hear. */
            LEFT,
            OVER
        }

        public Move in(Phase next) {
            return new Move(next, queue, source, number);
        }

        @Override
        public void encode(Encoder out) {
            queue.encode(out.putByte(105).putString(phase.name()));
            out.putUuid(source).putInt(number);
        }

        @Override
        public void applyTo(State state) {
            state.moves.compute(Address.fold(queue.name()), (name, old) -> phase == Phase.OVER ? null : this);
        }
    }

    static Change decode(int type, Decoder in) {
        return switch (type) {
            case 100 -> new Learnt(Increment.decode(in));
            case 101 -> new Trusted();
            case 102 ->
                new Standing(
                        in.getLong(),
                        in.getLong(),
                        in.getLong(),
                        in.getLong(),
                        Listing.decode(in, Listing.Charter.class),
                        in.getList(Increment::decode));
            case 103 -> new Shelved(Increment.Stamped.decode(in));
            case 104 -> new Emptied();
            case 105 ->
                new Move(
                        in.getEnum(Move.Phase.class),
                        Listing.decode(in, Listing.PublicQueue.class),
                        in.getUuid(),
                        in.getInt());
            default -> throw Decoder.garbled("a change of unknown type " + type);
        };
    }
}
