package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Sender;
import java.util.List;
import java.util.UUID;

/**
 * Carries a stream of bytes inside a link. These frames promise nothing, so they do not wait for the disk. The end that dialled
 * the link gives its ducts odd numbers, and the other even ones.
 */
public sealed interface DuctFrame extends Frame {
    int duct();

    /** On a trunk: asks for a way along that path, which has both ends. It is open when the first {@link Credit} comes back. */
    record Circuit(int duct, List<UUID> path) implements DuctFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(80).putInt(duct).putUuids(path);
        }
    }

    /** On any other link: connects one of its sender's users as a client. */
    record Patch(int duct, Sender user) implements DuctFrame {
        @Override
        public void encode(Encoder out) {
            user.encode(out.putByte(81).putInt(duct));
        }
    }

    /** A relay marks it as {@code crowded} if it has to queue. */
    record Data(int duct, boolean crowded, Bytes bytes) implements DuctFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(82).putInt(duct).putBoolean(crowded).putBytes(bytes);
        }
    }

    /** From end to end: so many bytes have been taken, and whether any were marked. */
    record Credit(int duct, int bytes, boolean crowded) implements DuctFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(83).putInt(duct).putInt(bytes).putBoolean(crowded);
        }
    }

    record Close(int duct, String reason) implements DuctFrame {
        @Override
        public void encode(Encoder out) {
            out.putByte(84).putInt(duct).putString(reason);
        }
    }

    static Frame decode(int type, Decoder in) {
        int duct = in.getInt();
        return switch (type) {
            case 80 -> new Circuit(duct, in.getList(Decoder::getUuid));
            case 81 -> new Patch(duct, Sender.decode(in));
            case 82 -> new Data(duct, in.getBoolean(), in.getBytes());
            case 83 -> new Credit(duct, in.getInt(), in.getBoolean());
            case 84 -> new Close(duct, in.getString());
            default -> throw Decoder.garbled("unknown frame " + type);
        };
    }
}
