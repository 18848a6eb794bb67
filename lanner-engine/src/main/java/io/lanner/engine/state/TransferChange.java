package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Encoder;
import java.util.UUID;

/** A change that comes of messages passing between machines. */
public sealed interface TransferChange extends Change {
    int FIRST_TYPE = 60;

    /**
     * What an administrator has set on an outgoing queue, or has yet to see.
     *
     * @param expected its machine need not be known
     * @param redirect where its messages go instead, or empty
     * @param lost how many the destination has forgotten, of those committed between the two times
     */
    record Steered(
            int queue, boolean paused, boolean expected, String redirect, long lost, long lostAfterMs, long lostUntilMs)
            implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(60)
                    .putInt(queue)
                    .putBoolean(paused)
                    .putBoolean(expected)
                    .putString(redirect);
            out.putLong(lost).putLong(lostAfterMs).putLong(lostUntilMs);
        }

        @Override
        public void applyTo(State state) {
            state.route(queue).steer(this);
        }

        public Steered with(boolean paused, boolean expected, String redirect) {
            return new Steered(queue, paused, expected, redirect, lost, lostAfterMs, lostUntilMs);
        }

        public Steered withLoss(long lost, long afterMs, long untilMs) {
            return new Steered(queue, paused, expected, redirect, lost, afterMs, untilMs);
        }
    }

    /** See {@link Route}. Eras that end before the oldest counter are forgotten. */
    record EraOpened(int queue, UUID id, long firstCounter, long oldestCounter) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(61).putInt(queue).putUuid(id).putLong(firstCounter).putLong(oldestCounter);
        }

        @Override
        public void applyTo(State state) {
            state.route(queue).open(this);
        }
    }

    record Receipted(int queue, int band, UUID stream, Position position) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            position.encode(out.putByte(62).putInt(queue).putByte(band).putUuid(stream));
        }

        @Override
        public void applyTo(State state) {
            state.route(queue).note(this);
        }
    }

    /** Removes the messages of a band up to this one, which their destination has. */
    record Forwarded(int queue, long through) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(63).putInt(queue).putLong(through);
        }

        @Override
        public void applyTo(State state) {
            state.removeThrough(queue, through);
        }
    }

    /** The rest of its transaction has expired, so this message of an outgoing queue is now the last. */
    record TransactionEnded(int queue, long lookupId) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(64).putInt(queue).putLong(lookupId);
        }

        @Override
        public void applyTo(State state) {
            state.queue(queue).endTransaction(lookupId);
        }
    }

    /** The queue has been redirected, and the machine that it went to may have those that are in doubt. */
    record DoubtKept(int queue) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(65).putInt(queue);
        }

        @Override
        public void applyTo(State state) {
            state.queue(queue).markDoubtful();
            state.route(queue).note(new Sequenced(queue, 0, 0, -1));
        }
    }

    /** The queue's destination has moved there; or with an empty one, is at its own path again. */
    record Followed(int queue, String destination) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(66).putInt(queue).putString(destination);
        }

        @Override
        public void applyTo(State state) {
            state.route(queue).follow(this);
        }
    }

    /** The messages of a band up to this one may have been left with a relay. */
    record Mailed(int queue, long through) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(67).putInt(queue).putLong(through);
        }

        @Override
        public void applyTo(State state) {
            state.route(queue).note(this);
        }
    }

    /** The transactional messages that leave for MSMQ from one lookup id through another have that sequence's id. */
    record Sequenced(int queue, long id, long first, long through) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(68).putInt(queue).putLong(id).putLong(first).putLong(through);
        }

        @Override
        public void applyTo(State state) {
            state.route(queue).note(this);
        }

        public boolean has(long lookupId) {
            return lookupId >= first && lookupId <= through;
        }

        public long numberOf(long lookupId) {
            return lookupId - first + 1;
        }
    }

    record ReceiptsNamed(UUID stream, String address) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(72).putUuid(stream).putString(address);
        }

        @Override
        public void applyTo(State state) {
            state.positions().nameReceipts(stream, address);
        }
    }

    /** Shares its log entry with the messages that it covers. */
    record Taken(UUID stream, Position position) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            position.encode(out.putByte(70).putUuid(stream));
        }

        @Override
        public void applyTo(State state) {
            state.positions().set(stream, position);
        }
    }

    record Refused(UUID stream, Refusal refusal) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            refusal.encode(out.putByte(71).putUuid(stream));
        }

        @Override
        public void applyTo(State state) {
            state.positions().refuse(stream, refusal);
        }
    }

    /** Opens or ends an entry of {@link Loans#lentTo}. */
    record Lent(UUID member, Loan loan, boolean open) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            loan.encode(out.putByte(80).putUuid(member));
            out.putBoolean(open);
        }

        @Override
        public void applyTo(State state) {
            state.loans().lend(member, loan, open);
        }
    }

    /** Opens or ends an entry of {@link Loans#owedTo}. */
    record Owed(UUID member, Loan loan, Disposal disposal, boolean open) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            loan.encode(out.putByte(81).putUuid(member));
            disposal.encode(out);
            out.putBoolean(open);
        }

        @Override
        public void applyTo(State state) {
            state.loans().owe(member, loan, disposal, open);
        }
    }

    static Change decode(int type, Decoder in) {
        return switch (type) {
            case 60 ->
                new Steered(
                        in.getInt(),
                        in.getBoolean(),
                        in.getBoolean(),
                        in.getString(),
                        in.getLong(),
                        in.getLong(),
                        in.getLong());
            case 61 -> new EraOpened(in.getInt(), in.getUuid(), in.getLong(), in.getLong());
            case 62 -> new Receipted(in.getInt(), in.getByte(), in.getUuid(), Position.decode(in));
            case 63 -> new Forwarded(in.getInt(), in.getLong());
            case 64 -> new TransactionEnded(in.getInt(), in.getLong());
            case 65 -> new DoubtKept(in.getInt());
            case 66 -> new Followed(in.getInt(), in.getString());
            case 67 -> new Mailed(in.getInt(), in.getLong());
            case 68 -> new Sequenced(in.getInt(), in.getLong(), in.getLong(), in.getLong());
            case 72 -> new ReceiptsNamed(in.getUuid(), in.getString());
            case 70 -> new Taken(in.getUuid(), Position.decode(in));
            case 71 -> new Refused(in.getUuid(), Refusal.decode(in));
            case 80 -> new Lent(in.getUuid(), Loan.decode(in), in.getBoolean());
            case 81 -> new Owed(in.getUuid(), Loan.decode(in), Disposal.decode(in), in.getBoolean());
            default -> throw Decoder.garbled("a change of unknown type " + type);
        };
    }
}
