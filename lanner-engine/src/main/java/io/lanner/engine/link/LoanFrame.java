package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import io.lanner.engine.state.Loan;
import java.util.List;

/** Lets one machine read another's queues. */
public sealed interface LoanFrame extends Frame {

    /** A committed receive. */
    record Debt(Loan loan, Disposal disposal) {
        void encode(Encoder out) {
            loan.encode(out);
            disposal.encode(out);
        }

        static Debt decode(Decoder in) {
            return new Debt(Loan.decode(in), Disposal.decode(in));
        }
    }

    /** A request of the client protocol that only reads. */
    record Call(Sender user, Request.Frame request) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            user.encode(out.putByte(40));
            request.encode(out);
        }
    }

    record Settle(List<Debt> debts) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(41).putList(debts, Debt::encode);
        }
    }

    record GiveBack(List<Loan> loans, boolean seen) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(42).putList(loans, Loan::encode).putBoolean(seen);
        }
    }

    /** Follows the debts on a new link, and gives back every loan but these. */
    record Keep(List<Loan> loans) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(43).putList(loans, Loan::encode);
        }
    }

    /** The next bytes of the replies to calls. */
    record Replies(Bytes bytes) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(50).putBytes(bytes);
        }
    }

    record Settled(List<Loan> loans) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(51).putList(loans, Loan::encode);
        }
    }

    /** Asks a public queue's earlier machine for the key of a message that was encrypted to that one. */
    record AskKey(String queue, Bytes wrapped) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(44).putString(queue).putBytes(wrapped);
        }
    }

    /** Empty if it does not have it, or may not give it. */
    record Key(Bytes wrapped, Bytes key) implements LoanFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(52).putBytes(wrapped).putBytes(key);
        }
    }

    static Frame decode(int type, Decoder in) {
        return switch (type) {
            case 40 -> new Call(Sender.decode(in), Request.Frame.decode(in.getBytes()));
            case 41 -> new Settle(in.getList(Debt::decode));
            case 42 -> new GiveBack(in.getList(Loan::decode), in.getBoolean());
            case 43 -> new Keep(in.getList(Loan::decode));
            case 44 -> new AskKey(in.getString(), in.getBytes());
            case 52 -> new Key(in.getBytes(), in.getBytes());
            case 50 -> new Replies(in.getBytes());
            case 51 -> new Settled(in.getList(Loan::decode));
            default -> throw Decoder.garbled("unknown frame " + type);
        };
    }
}
