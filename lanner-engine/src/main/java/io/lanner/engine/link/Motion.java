package io.lanner.engine.link;

import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Sender;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import java.util.List;
import java.util.UUID;

/** What a machine asks the leading controller to put in the directory. It holds no view of its frame. */
public sealed interface Motion {
    void encode(Encoder out);

    /** On behalf of one of its users. */
    record Amend(Sender user, Amendment amendment) implements Motion {
        @Override
        public void encode(Encoder out) {
            user.encode(out.putByte(1));
            amendment.encode(out);
        }
    }

    /**
     * Its own public queues. One that names another machine has been handed over to that.
     *
     * @param basis the version of its copy. A listing that is newer is left alone, so a late repeat can undo nothing
     */
    record Publish(long basis, List<Listing.PublicQueue> queues, List<UUID> deleted) implements Motion {
        @Override
        public void encode(Encoder out) {
            out.putByte(2).putLong(basis).putList(queues, Listing::encode).putUuids(deleted);
        }
    }

    /** From the controller whose token it has shown. */
    record Enrol(Member newcomer) implements Motion {
        @Override
        public void encode(Encoder out) {
            newcomer.encode(out.putByte(3));
        }
    }

    /** Lists new keys. Said again once they are in use, it retires the former one. */
    record Rekey(Bytes key, Bytes sealingKey, boolean inUse) implements Motion {
        @Override
        public void encode(Encoder out) {
            out.putByte(4).putBytes(key).putBytes(sealingKey).putBoolean(inUse);
        }
    }

    record Readdress(List<String> addresses) implements Motion {
        @Override
        public void encode(Encoder out) {
            out.putByte(5).putStrings(addresses);
        }
    }

    /** Members as a controller once signed them, which the directory has forgotten in a restore. */
    record Remind(List<Member> members) implements Motion {
        @Override
        public void encode(Encoder out) {
            out.putByte(6).putList(members, Member::encode);
        }
    }

    /** From the leader itself: renews certificates, and drops what removed machines have left. */
    record Tidy() implements Motion {
        @Override
        public void encode(Encoder out) {
            out.putByte(7);
        }
    }

    static Motion decode(Decoder in) {
        int type = in.getByte();
        return switch (type) {
            case 1 -> {
                Sender user = Sender.decode(in);
                yield new Amend(
                        new Sender(user.name().copy(), user.administrator()), Amendment.decode(in.getByte(), in));
            }
            case 2 ->
                new Publish(
                        in.getLong(),
                        in.getList(each -> Listing.decode(each, Listing.PublicQueue.class)),
                        in.getList(Decoder::getUuid));
            case 3 -> new Enrol(Member.decode(in));
            case 4 -> new Rekey(in.getBytes().copy(), in.getBytes().copy(), in.getBoolean());
            case 5 -> new Readdress(in.getList(Decoder::getString));
            case 6 -> new Remind(in.getList(Member::decode));
            case 7 -> new Tidy();
            default -> throw Decoder.garbled("unknown motion " + type);
        };
    }
}
