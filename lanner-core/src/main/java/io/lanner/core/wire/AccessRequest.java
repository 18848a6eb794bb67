package io.lanner.core.wire;

import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is asked about users, groups, tokens and access lists. None carries a secret: the client hashes those. */
public sealed interface AccessRequest extends Request.Extension {
    int FIRST_TYPE = 60;

    /** One that changes something. */
    sealed interface Change extends AccessRequest, Request.CommandExtension {
        /** Whether it changes a user or a group that the directory keeps, and so has to be sent as an {@link Amendment}. */
        default boolean isEnterprises() {
            return this instanceof Named named
                    ? Trustees.isEnterprises(named.name())
                    : this instanceof SetMember set && Trustees.isEnterprises(set.group());
        }
    }

    /** One that changes the user or the group of that name. */
    sealed interface Named extends Change {
        String name();
    }

    /** Without a password, only a token, a certificate or the directory server signs it in. */
    record AddUser(String name, @Nullable Verifier password, boolean administrator) implements Named {
        @Override
        public void encode(Encoder out) {
            AccessViews.put(password, out.putByte(60).putString(name));
            out.putBoolean(administrator);
        }
    }

    record RemoveUser(String name) implements Named {
        @Override
        public void encode(Encoder out) {
            out.putByte(61).putString(name);
        }
    }

    record SetPassword(String name, @Nullable Verifier password) implements Named {
        @Override
        public void encode(Encoder out) {
            AccessViews.put(password, out.putByte(62).putString(name));
        }
    }

    record SetDisabled(String name, boolean disabled) implements Named {
        @Override
        public void encode(Encoder out) {
            out.putByte(63).putString(name).putBoolean(disabled);
        }
    }

    record SetCertificate(String name, String fingerprint, boolean accepted) implements Named {
        @Override
        public void encode(Encoder out) {
            out.putByte(64).putString(name).putString(fingerprint).putBoolean(accepted);
        }
    }

    record SetGroup(String name, boolean exists) implements Named {
        @Override
        public void encode(Encoder out) {
            out.putByte(65).putString(name).putBoolean(exists);
        }
    }

    record SetMember(String group, String member, boolean present) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(66).putString(group).putString(member).putBoolean(present);
        }
    }

    record CreateToken(String name, String user, Map<String, Rights> scope, long validMs, Verifier secret)
            implements Change {
        @Override
        public void encode(Encoder out) {
            AccessViews.put(scope, out.putByte(67).putString(name).putString(user));
            secret.encode(out.putLong(validMs));
        }
    }

    record RevokeToken(String name) implements Change {
        @Override
        public void encode(Encoder out) {
            out.putByte(68).putString(name);
        }
    }

    /** With {@code outgoing}, it is the list of the queue in which messages wait here for that path. */
    record EditList(String path, boolean outgoing, Edit edit, String trustee, Rights rights) implements Change {
        /** Its name is its encoding. */
        public enum Edit {
            ALLOW,
            DENY,
            SET,
            REVOKE,
            RESET,
            OWN
        }

        @Override
        public void encode(Encoder out) {
            out.putByte(69)
                    .putString(path)
                    .putBoolean(outgoing)
                    .putString(edit.name())
                    .putString(trustee)
                    .putInt(rights.mask());
        }
    }

    /** Answered by {@link Reply.Permissions}. */
    record GetList(String path, boolean outgoing) implements AccessRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(70).putString(path).putBoolean(outgoing);
        }
    }

    /** Answered by {@link Reply.Users}, paged like {@link Request.ListQueues}. Only an administrator is told of others. */
    record ListUsers(String after) implements AccessRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(71).putString(after);
        }
    }

    /** Answered by {@link Reply.Groups}, in pages. */
    record ListGroups(int skip) implements AccessRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(72).putInt(skip);
        }
    }

    /** Answered by {@link Reply.Tokens}, like {@link ListUsers}. */
    record ListTokens(String after) implements AccessRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(73).putString(after);
        }
    }

    static AccessRequest decode(int type, Decoder in) {
        return switch (type) {
            case 60 -> new AddUser(in.getString(), AccessViews.getPassword(in), in.getBoolean());
            case 61 -> new RemoveUser(in.getString());
            case 62 -> new SetPassword(in.getString(), AccessViews.getPassword(in));
            case 63 -> new SetDisabled(in.getString(), in.getBoolean());
            case 64 -> new SetCertificate(in.getString(), in.getString(), in.getBoolean());
            case 65 -> new SetGroup(in.getString(), in.getBoolean());
            case 66 -> new SetMember(in.getString(), in.getString(), in.getBoolean());
            case 67 ->
                new CreateToken(
                        in.getString(), in.getString(), AccessViews.getScope(in), in.getLong(), Verifier.decode(in));
            case 68 -> new RevokeToken(in.getString());
            case 69 ->
                new EditList(
                        in.getString(),
                        in.getBoolean(),
                        in.getEnum(EditList.Edit.class),
                        in.getString(),
                        new Rights(in.getInt()));
            case 70 -> new GetList(in.getString(), in.getBoolean());
            case 71 -> new ListUsers(in.getString());
            case 72 -> new ListGroups(in.getInt());
            case 73 -> new ListTokens(in.getString());
            default -> throw Decoder.garbled("unknown request " + type);
        };
    }
}
