package io.lanner.engine.state;

import io.lanner.core.DeadLetter;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Views;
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

    /** Moves a message to the end of a dead-letter queue. */
    record DeadLettered(int queue, long lookupId, int target, long newLookupId, long nowMs) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(64)
                    .putInt(queue)
                    .putLong(lookupId)
                    .putInt(target)
                    .putLong(newLookupId)
                    .putLong(nowMs);
        }

        @Override
        public void applyTo(State state) {
            Item item = state.queue(queue).remove(lookupId);
            state.queue(target).add(new Item(newLookupId, item.record(), item.size(), 0, nowMs, item.flags(), null));
        }
    }

    /** Gives the reason for the dead letters since the last one that was given. */
    record Noted(long throughCounter, DeadLetter reason) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            Views.put(reason, out.putByte(65).putLong(throughCounter));
        }

        @Override
        public void applyTo(State state) {
            state.notes().add(throughCounter, reason);
        }
    }

    record NotesCleared() implements TransferChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(66);
        }

        @Override
        public void applyTo(State state) {
            state.notes().clear();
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
    record Owed(UUID member, Loan loan, String subqueue, boolean open) implements TransferChange {
        @Override
        public void encode(Encoder out) {
            loan.encode(out.putByte(81).putUuid(member));
            out.putString(subqueue).putBoolean(open);
        }

        @Override
        public void applyTo(State state) {
            state.loans().owe(member, loan, subqueue, open);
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
            case 64 -> new DeadLettered(in.getInt(), in.getLong(), in.getInt(), in.getLong(), in.getLong());
            case 65 -> new Noted(in.getLong(), Views.getDeadLetter(in));
            case 66 -> new NotesCleared();
            case 70 -> new Taken(in.getUuid(), Position.decode(in));
            case 71 -> new Refused(in.getUuid(), Refusal.decode(in));
            case 80 -> new Lent(in.getUuid(), Loan.decode(in), in.getBoolean());
            case 81 -> new Owed(in.getUuid(), Loan.decode(in), in.getString(), in.getBoolean());
            default -> throw new IllegalStateException("the log holds a change of unknown type " + type);
        };
    }
}
