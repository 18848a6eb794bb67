package io.lanner.engine.link;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.state.Member;
import java.util.List;
import java.util.UUID;

/** Opens a link, keeps it alive, and spreads the roster. */
public sealed interface LinkFrame extends Frame {
    /**
     * The dialler's first frame, and the answer to it. Then the dialler says {@link Ready}, and so does the other.
     *
     * @param run changes with each start
     * @param digest of its roster
     */
    record Hello(UUID run, Member member, List<String> addresses, long digest) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            member.encode(out.putByte(1).putInt(VERSION).putUuid(run));
            out.putStrings(addresses).putLong(digest);
        }
    }

    /** The only frame that a machine without a certificate may send. Answered by the members, then {@link Admitted}. */
    record Join(UUID secret, UUID id, String name, Bytes key, Bytes sealingKey, List<String> addresses)
            implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(2).putInt(VERSION).putUuid(secret).putUuid(id);
            out.putString(name).putBytes(key).putBytes(sealingKey).putStrings(addresses);
        }
    }

    /** The last words on a link. Every version has to encode this alike. */
    record Refused(String reason) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(3).putString(reason);
        }
    }

    record Admitted(Bytes authority) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(4).putBytes(authority);
        }
    }

    record Ready() implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(5);
        }
    }

    record Heartbeat() implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(6);
        }
    }

    record Members(List<Member> members) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(7).putList(members, Member::encode);
        }
    }

    /** Passed on by the controller, for a caller that cannot dial the callee. */
    record CallMe(UUID caller, UUID callee) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(8).putUuid(caller).putUuid(callee);
        }
    }

    /** Asks the controller to list new keys. Said again once they are in use, it retires the former one. */
    record Rekey(Bytes key, Bytes sealingKey, boolean inUse) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(9).putBytes(key).putBytes(sealingKey).putBoolean(inUse);
        }
    }

    static Frame decode(int type, Decoder in) {
        if (type == 1 || type == 2) {
            checkVersion(in.getInt());
        }
        return switch (type) {
            case 1 -> new Hello(in.getUuid(), Member.decode(in), in.getList(Decoder::getString), in.getLong());
            case 2 ->
                new Join(
                        in.getUuid(),
                        in.getUuid(),
                        in.getString(),
                        in.getBytes().copy(),
                        in.getBytes().copy(),
                        in.getList(Decoder::getString));
            case 3 -> new Refused(in.getString());
            case 4 -> new Admitted(in.getBytes().copy());
            case 5 -> new Ready();
            case 6 -> new Heartbeat();
            case 7 -> new Members(in.getList(Member::decode));
            case 8 -> new CallMe(in.getUuid(), in.getUuid());
            case 9 -> new Rekey(in.getBytes().copy(), in.getBytes().copy(), in.getBoolean());
            default -> throw Decoder.garbled("unknown frame " + type);
        };
    }

    private static void checkVersion(int version) {
        if (version != VERSION) {
            throw new MessageQueueException(
                    ErrorCode.PROTOCOL_ERROR,
                    "the two machines speak link protocol versions " + version + " and " + VERSION
                            + "; upgrade the older");
        }
    }
}
