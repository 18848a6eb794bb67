package io.lanner.engine.state;

import io.lanner.core.PreparedTransaction;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Terms;
import java.util.List;
import java.util.UUID;

/** A prepared transaction: all that its commit will do. One that an administrator has decided keeps only its name and state. */
public record Branch(
        String xid,
        String user,
        PreparedTransaction.State state,
        long preparedMs,
        List<Send> sends,
        List<Removal> removals,
        List<Debt> debts) {
    /** The message itself waits at the lookup id {@code slot} of an internal queue. */
    public record Send(int queue, long slot, int priority, int marks, int band, Terms terms) {
        void encode(Encoder out) {
            terms.encodeAny(out.putInt(queue)
                    .putLong(slot)
                    .putByte(priority)
                    .putByte(marks)
                    .putByte(band));
        }

        static Send decode(Decoder in) {
            return new Send(in.getInt(), in.getLong(), in.getByte(), in.getByte(), in.getByte(), Terms.decodeAny(in));
        }
    }

    /** The target is the queue that a move leads to, or 0. */
    public record Removal(int queue, long lookupId, int target, Disposal disposal) {
        void encode(Encoder out) {
            disposal.encode(out.putInt(queue).putLong(lookupId).putInt(target));
        }

        static Removal decode(Decoder in) {
            return new Removal(in.getInt(), in.getLong(), in.getInt(), Disposal.decode(in));
        }
    }

    /** A message that was received from another machine. */
    public record Debt(UUID member, Loan loan, Disposal disposal) {
        void encode(Encoder out) {
            loan.encode(out.putUuid(member));
            disposal.encode(out);
        }

        static Debt decode(Decoder in) {
            return new Debt(in.getUuid(), Loan.decode(in), Disposal.decode(in));
        }
    }

    public int operations() {
        return sends.size() + removals.size() + debts.size();
    }

    public Branch decided(PreparedTransaction.State forced) {
        return new Branch(xid, user, forced, preparedMs, List.of(), List.of(), List.of());
    }

    public Branch leftTo(String heir) {
        return new Branch(xid, heir, state, preparedMs, sends, removals, debts);
    }

    void encode(Encoder out) {
        out.putString(xid)
                .putString(user)
                .putString(state.name())
                .putLong(preparedMs)
                .putList(sends, Send::encode)
                .putList(removals, Removal::encode)
                .putList(debts, Debt::encode);
    }

    static Branch decode(Decoder in) {
        return new Branch(
                in.getString(),
                in.getString(),
                in.getEnum(PreparedTransaction.State.class),
                in.getLong(),
                in.getList(Send::decode),
                in.getList(Removal::decode),
                in.getList(Debt::decode));
    }
}
