package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;

/**
 * What one queue manager says to another. Frames arrive in the order sent, and none leaves before all that its sender
 * had done by then is durable. A decoded frame may hold views of its bytes.
 *
 * <pre>
 * length (4)   type (1)   fields
 * </pre>
 */
public interface Frame {
    int VERSION = 1;

    void encode(Encoder out);

    static Frame decode(Bytes bytes) {
        Decoder in = new Decoder(bytes);
        int type = in.getByte();
        Frame frame = switch (type / 20) {
            case 0 -> LinkFrame.decode(type, in);
            case 1 -> StreamFrame.decode(type, in);
            case 2 -> LoanFrame.decode(type, in);
            case 3 -> DirectoryFrame.decode(type, in);
            case 4 -> DuctFrame.decode(type, in);
            default -> RelayFrame.decode(type, in);
        };
        in.expectEnd();
        return frame;
    }
}
