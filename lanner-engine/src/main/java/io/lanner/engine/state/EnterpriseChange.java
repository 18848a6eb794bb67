package io.lanner.engine.state;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.List;
import java.util.UUID;

/** A change to who this machine is, and whom it knows. */
public sealed interface EnterpriseChange extends Change {
    /**
     * This machine's keys.
     *
     * @param authority the enterprise's certificate; empty until it has joined
     * @param authoritySecret empty but on a controller
     */
    record Identity(Bytes secret, Bytes key, Bytes authority, Bytes authoritySecret) implements EnterpriseChange {
        public Identity in(Bytes authority, Bytes authoritySecret) {
            return new Identity(secret, key, authority, authoritySecret);
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(50).putBytes(secret).putBytes(key).putBytes(authority).putBytes(authoritySecret);
        }

        @Override
        public void applyTo(State state) {
            state.roster().identify(this);
        }
    }

    /** With another id, it also leaves its enterprise. */
    record Renamed(UUID id, String name) implements EnterpriseChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(51).putUuid(id).putString(name);
        }

        @Override
        public void applyTo(State state) {
            state.rename(id, name);
        }
    }

    record MemberKnown(Member member) implements EnterpriseChange {
        @Override
        public void encode(Encoder out) {
            member.encode(out.putByte(52));
        }

        @Override
        public void applyTo(State state) {
            state.roster().put(member);
        }
    }

    /**
     * A token that was given out, or used.
     *
     * @param digest of its secret
     * @param usedBy the machine that joined with it, or all zeros
     */
    record Invitation(String digest, long expiresMs, UUID usedBy) implements EnterpriseChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(53).putString(digest).putLong(expiresMs).putUuid(usedBy);
        }

        @Override
        public void applyTo(State state) {
            state.roster().invitations.put(digest, this);
        }
    }

    record InvitationsForgotten(long expiredBeforeMs) implements EnterpriseChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(54).putLong(expiredBeforeMs);
        }

        @Override
        public void applyTo(State state) {
            state.roster().invitations.values().removeIf(each -> each.expiresMs() < expiredBeforeMs);
        }
    }

    /**
     * A member to keep a link with.
     *
     * @param told the addresses that it gave itself, which may be newer than the directory's
     * @param given the one that an administrator or a token gave, or empty
     */
    record Acquaintance(UUID member, List<String> told, String given) implements EnterpriseChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(55).putUuid(member).putStrings(told).putString(given);
        }

        @Override
        public void applyTo(State state) {
            state.roster().acquaintances.put(member, this);
        }
    }

    /** A pair to which messages for this machine are encrypted, the newest so far. Without a secret it is discarded. */
    record SealingKey(Bytes secret, Bytes key) implements EnterpriseChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(56).putBytes(secret).putBytes(key);
        }

        @Override
        public void applyTo(State state) {
            state.roster().put(this);
        }
    }

    /** The pair that takes the {@link Identity}'s place once the directory lists it. */
    record NextKey(Bytes secret, Bytes key) implements EnterpriseChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(57).putBytes(secret).putBytes(key);
        }

        @Override
        public void applyTo(State state) {
            state.roster().nextKey = this;
        }
    }

    static Change decode(int type, Decoder in) {
        return switch (type) {
            case 50 ->
                new Identity(
                        in.getBytes().copy(),
                        in.getBytes().copy(),
                        in.getBytes().copy(),
                        in.getBytes().copy());
            case 51 -> new Renamed(in.getUuid(), in.getString());
            case 52 -> new MemberKnown(Member.decode(in));
            case 53 -> new Invitation(in.getString(), in.getLong(), in.getUuid());
            case 54 -> new InvitationsForgotten(in.getLong());
            case 55 -> new Acquaintance(in.getUuid(), in.getList(Decoder::getString), in.getString());
            case 56 -> new SealingKey(in.getBytes().copy(), in.getBytes().copy());
            case 57 -> new NextKey(in.getBytes().copy(), in.getBytes().copy());
            default -> throw Decoder.garbled("a change of unknown type " + type);
        };
    }
}
