package io.lanner.engine.link;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.state.Member;
import java.util.List;
import java.util.UUID;

/** Opens a link, and keeps it alive. */
public sealed interface LinkFrame extends Frame {
    /**
     * The dialler's first frame, and the answer to it. Then the dialler says {@link Ready}, and so does the other.
     *
     * @param run changes with each start
     * @param trunk whether the link is for relaying, and not for the two machines' own business
     * @param rank of the way that it takes, by the dialler's word. The lower is the better
     */
    record Hello(UUID run, Member member, List<String> addresses, boolean trunk, long rank) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            member.encode(out.putByte(1).putInt(VERSION).putUuid(run));
            out.putStrings(addresses).putBoolean(trunk).putLong(rank);
        }
    }

    /** The only frame that a machine without a certificate may send. Answered by {@link Admitted}, and then it fetches the directory. */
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

    record Admitted(Bytes authority, Member controller, Member newcomer) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            controller.encode(out.putByte(4).putBytes(authority));
            newcomer.encode(out);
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

    /** Its sender has no more use for the link. The other end closes it if that goes for both. */
    record Idle() implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(7);
        }
    }

    /** Passed on by a controller, for a caller that cannot dial the callee. */
    record CallMe(UUID caller, UUID callee) implements LinkFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(8).putUuid(caller).putUuid(callee);
        }
    }

    static Frame decode(int type, Decoder in) {
        if (type == 1 || type == 2) {
            checkVersion(in.getInt());
        }
        return switch (type) {
            case 1 ->
                new Hello(
                        in.getUuid(), Member.decode(in), in.getList(Decoder::getString), in.getBoolean(), in.getLong());
            case 2 ->
                new Join(
                        in.getUuid(),
                        in.getUuid(),
                        in.getString(),
                        in.getBytes().copy(),
                        in.getBytes().copy(),
                        in.getList(Decoder::getString));
            case 3 -> new Refused(in.getString());
            case 4 -> new Admitted(in.getBytes().copy(), Member.decode(in), Member.decode(in));
            case 5 -> new Ready();
            case 6 -> new Heartbeat();
            case 7 -> new Idle();
            case 8 -> new CallMe(in.getUuid(), in.getUuid());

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
