package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Reply;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Member;
import java.util.List;
import java.util.UUID;

/** Spreads the directory, and takes changes to the controllers. */
public sealed interface DirectoryFrame extends Frame {
    /** The version of its sender's copy. Whoever is behind asks one of those that are not. */
    record Edition(long version) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(60).putLong(version);
        }
    }

    record Ask(long version) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(61).putLong(version);
        }
    }

    /** The next ones after that version. A sender that lacks them shows its latest. */
    record Increments(List<Increment> increments) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(62).putList(increments, Increment::encode);
        }
    }

    record Petition(long number, Motion motion) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            motion.encode(out.putByte(63).putLong(number));
        }
    }

    /** With the version that has its effect, and the controller to ask next time. */
    record Ruling(long number, Reply reply, long version, UUID leader) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            reply.encode(out.putByte(64).putLong(number));
            out.putLong(version).putUuid(leader);
        }
    }

    /** Asks whether the other could be a controller. */
    record Sounding() implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(65);
        }
    }

    /** Why it could not; otherwise empty. */
    record Fitness(String problem) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(66).putString(problem);
        }
    }

    /** The enterprise's secret key, for a new controller. That one asks with an empty one. */
    record Authority(Bytes secret) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(67).putBytes(secret);
        }
    }

    /** What one {@link Consensus.Seat} says to another. */
    record Deliberation(UUID council, Bytes message) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(68).putUuid(council).putBytes(message);
        }
    }

    /** Its sender's keys. They go ahead of whatever it signs with them, as its copy of the directory may be ahead. */
    record Introduction(Member sender) implements DirectoryFrame {
        @Override
        public void encode(Encoder out) {
            sender.encode(out.putByte(69));
        }
    }

    static Frame decode(int type, Decoder in) {
        return switch (type) {
            case 60 -> new Edition(in.getLong());
            case 61 -> new Ask(in.getLong());
            case 62 -> new Increments(in.getList(Increment::decode));
            case 63 -> new Petition(in.getLong(), Motion.decode(in));
            case 64 -> new Ruling(in.getLong(), Reply.decode(in), in.getLong(), in.getUuid());
            case 65 -> new Sounding();
            case 66 -> new Fitness(in.getString());
            case 67 -> new Authority(in.getBytes().copy());
            case 68 -> new Deliberation(in.getUuid(), in.getBytes().copy());
            case 69 -> new Introduction(Member.decode(in));
            default -> throw Decoder.garbled("unknown frame " + type);
        };
    }
}
