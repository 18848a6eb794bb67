package io.lanner.core.wire;

import java.util.List;
import java.util.UUID;

/** What an administrator asks about other machines. Each does no harm when it is repeated, so none keeps an outcome. */
public sealed interface EnterpriseRequest extends Request.Extension {
    /** Answered by {@link Reply.Machines}, in pages. An empty page is the end. */
    record ListMachines(int skip) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(40).putInt(skip);
        }
    }

    /** Answered by {@link Reply.Text}. With no addresses, the token names those that the machine listens on. */
    record Invite(long validMs, List<String> addresses) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(41).putLong(validMs).putStrings(addresses);
        }
    }

    /** An empty name keeps the one it has. */
    record Join(String token, String name) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(42).putString(token).putString(name);
        }
    }

    record SetAddress(String name, String address) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(44).putString(name).putString(address);
        }
    }

    /** Does nothing unless the machine still has that id. */
    record ResetIdentity(UUID id, String name) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(45).putUuid(id).putString(name);
        }
    }

    /** With {@code discardOld}, messages that were encrypted for earlier keys can no longer be read. */
    record RotateKeys(boolean discardOld) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(51).putBoolean(discardOld);
        }
    }

    /** Answered by {@link Reply.Outgoing}, paged like {@link Request.ListQueues}. */
    record ListOutgoing(String after) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(46).putString(after);
        }
    }

    record Pause(String path, boolean paused) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(47).putString(path).putBoolean(paused);
        }
    }

    /** Like {@link Pause}, but leaves a reported loss as it is. Answered by {@link Reply.Count}: 1 if it was paused before. */
    record Hold(String path, boolean paused) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(50).putString(path).putBoolean(paused);
        }
    }

    record Redirect(String path, String destination) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(48).putString(path).putString(destination);
        }
    }

    /** Fails as a send would. With {@code joinsLater}, sends to it are taken although its machine is unknown. */
    record CheckDestination(String path, boolean joinsLater) implements EnterpriseRequest {
        @Override
        public void encode(Encoder out) {
            out.putByte(49).putString(path).putBoolean(joinsLater);
        }
    }

    static EnterpriseRequest decode(int type, Decoder in) {
        return switch (type) {
            case 40 -> new ListMachines(in.getInt());
            case 41 -> new Invite(in.getLong(), in.getList(Decoder::getString));
            case 42 -> new Join(in.getString(), in.getString());

            case 44 -> new SetAddress(in.getString(), in.getString());
            case 45 -> new ResetIdentity(in.getUuid(), in.getString());
            case 46 -> new ListOutgoing(in.getString());
            case 47 -> new Pause(in.getString(), in.getBoolean());
            case 48 -> new Redirect(in.getString(), in.getString());
            case 49 -> new CheckDestination(in.getString(), in.getBoolean());
            case 50 -> new Hold(in.getString(), in.getBoolean());
            case 51 -> new RotateKeys(in.getBoolean());
            default -> throw Decoder.garbled("unknown request " + type);
        };
    }
}
