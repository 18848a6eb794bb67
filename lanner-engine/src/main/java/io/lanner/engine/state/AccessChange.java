package io.lanner.engine.state;

import io.lanner.core.AccessList;
import io.lanner.core.TokenInfo;
import io.lanner.core.Trustees;
import io.lanner.core.wire.AccessViews;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Verifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to who can sign in, and to what they may do. */
public sealed interface AccessChange extends Change {
    int FIRST_TYPE = 90;

    /**
     * Adds a user, or replaces one.
     *
     * @param directoryGroups those that the directory server last listed it in, as trustees
     * @param gone whether that server no longer has it
     */
    record User(
            String name,
            @Nullable Verifier password,
            List<String> certificates,
            List<String> directoryGroups,
            boolean disabled,
            boolean gone)
            implements AccessChange {
        public static User named(String name) {
            return new User(name, null, List.of(), List.of(), false, false);
        }

        public boolean isActive() {
            return !disabled && !gone;
        }

        public User withPassword(@Nullable Verifier password) {
            return new User(name, password, certificates, directoryGroups, disabled, gone);
        }

        public User withCertificates(List<String> certificates) {
            return new User(name, password, certificates, directoryGroups, disabled, gone);
        }

        public User withDisabled(boolean disabled) {
            return new User(name, password, certificates, directoryGroups, disabled, gone);
        }

        public User asListed(List<String> directoryGroups, boolean gone) {
            return new User(name, password, certificates, directoryGroups, disabled, gone);
        }

        @Override
        public void encode(Encoder out) {
            AccessViews.put(password, out.putByte(90).putString(name));
            out.putStrings(certificates)
                    .putStrings(directoryGroups)
                    .putBoolean(disabled)
                    .putBoolean(gone);
        }

        @Override
        public void applyTo(State state) {
            state.accounts().put(this);
        }
    }

    /** Removes a user or a group with every mention of it, so that a later namesake inherits nothing. */
    record Forgotten(String trustee) implements AccessChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(91).putString(trustee);
        }

        @Override
        public void applyTo(State state) {
            state.accounts().forget(trustee);
            state.entries.keySet().removeIf(name -> name.startsWith(Entry.prefixOf(trustee)));
            state.branches.replaceAll(
                    (xid, branch) -> branch.user().equals(trustee) ? branch.leftTo(Trustees.OWNER) : branch);
        }
    }

    /** An empty member only makes the group. */
    record Membership(String group, String member, boolean present) implements AccessChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(92).putString(group).putString(member).putBoolean(present);
        }

        @Override
        public void applyTo(State state) {
            state.accounts().put(this);
        }
    }

    record ServiceToken(TokenInfo info, Verifier secret) implements AccessChange {
        @Override
        public void encode(Encoder out) {
            AccessViews.put(info, out.putByte(93));
            secret.encode(out);
        }

        @Override
        public void applyTo(State state) {
            state.accounts().put(this);
        }
    }

    record TokenRevoked(String name) implements AccessChange {
        @Override
        public void encode(Encoder out) {
            out.putByte(94).putString(name);
        }

        @Override
        public void applyTo(State state) {
            state.accounts().revoke(name);
        }
    }

    record Listed(int queue, AccessList list) implements AccessChange {
        @Override
        public void encode(Encoder out) {
            AccessViews.put(list, out.putByte(95).putInt(queue));
        }

        @Override
        public void applyTo(State state) {
            state.accounts().put(this);
        }
    }

    static Change decode(int type, Decoder in) {
        return switch (type) {
            case 90 ->
                new User(
                        in.getString(),
                        AccessViews.getPassword(in),
                        in.getList(Decoder::getString),
                        in.getList(Decoder::getString),
                        in.getBoolean(),
                        in.getBoolean());
            case 91 -> new Forgotten(in.getString());
            case 92 -> new Membership(in.getString(), in.getString(), in.getBoolean());
            case 93 -> new ServiceToken(AccessViews.getToken(in), Verifier.decode(in));
            case 94 -> new TokenRevoked(in.getString());
            case 95 -> new Listed(in.getInt(), AccessViews.getList(in));
            default -> throw Decoder.garbled("a change of unknown type " + type);
        };
    }
}
