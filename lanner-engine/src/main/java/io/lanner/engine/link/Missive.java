package io.lanner.engine.link;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.state.Position;
import java.util.List;
import java.util.UUID;

/**
 * A frame of a stream that makes sense by itself, since it may be read late, twice, or after either machine has restarted.
 *
 * @param queue the number of the sender's outgoing queue
 * @param edition the version of the sender's directory
 * @param confirmed where the sender knew the stream to stand. An answer repeats it
 * @param previous the message that has to be the last before this frame's
 * @param prerequisites what other streams have to have delivered first
 * @param frame a transfer or a part; in an answer, a receipt
 * @param moved in an answer, as {@link StreamFrame.Moved}
 */
public record Missive(
        UUID stream,
        String path,
        int queue,
        long edition,
        Position confirmed,
        StreamFrame.Stamp previous,
        List<Milestone> prerequisites,
        boolean moved,
        StreamFrame frame) {
    /** A message of a stream. */
    public record Milestone(UUID stream, long lookupId) {}

    public void encode(Encoder out) {

        confirmed.encode(out.putUuid(stream).putString(path).putInt(queue).putLong(edition));
        previous.encode(out);
        out.putList(prerequisites, (each, to) -> to.putUuid(each.stream()).putLong(each.lookupId()))
                .putBoolean(moved);
        frame.encode(out);
    }

    public static Missive decode(Bytes bytes) {
        Decoder in = new Decoder(bytes);
        return new Missive(
                in.getUuid(),
                in.getString(),
                in.getInt(),
                in.getLong(),
                Position.decode(in),
                StreamFrame.Stamp.decode(in),
                in.getList(each -> new Milestone(each.getUuid(), each.getLong())),
                in.getBoolean(),
                decodeFrame(in.getRest()));
    }

    private static StreamFrame decodeFrame(Bytes bytes) {
        if (Frame.decode(bytes) instanceof StreamFrame frame) {
            return frame;
        }
        throw Decoder.garbled("a letter holds no part of a stream");
    }
}
