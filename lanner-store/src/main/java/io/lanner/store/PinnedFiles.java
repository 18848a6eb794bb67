package io.lanner.store;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What makes up a store as it was at a pinned checkpoint. The files that are named only grow or change outside what that needs.
 *
 * @param limits each file's name, and how much of it at most belongs to the copy
 * @param checkpoint the content of that file, since the store goes on replacing its own
 */
public record PinnedFiles(Map<String, Long> limits, Bytes checkpoint) {
    /** Where a copy has to put {@link #checkpoint}. */
    public static final String CHECKPOINT = FileNames.CHECKPOINT;

    /** In the store's directory. */
    public static String nameOf(long pin) {
        return FileNames.of(FileNames.PIN, pin) + FileNames.UNFINISHED;
    }

    /** The log is cut at the checkpoint, so that a copy replays nothing of what came later. */
    static PinnedFiles of(List<String> names, CheckpointFile checkpoint) {
        Map<String, Long> limits = new LinkedHashMap<>();
        names.forEach(name -> limits.put(name, Long.MAX_VALUE));
        limits.put(FileNames.segment(checkpoint.point().segment()), (long)
                checkpoint.point().offset());
        return new PinnedFiles(limits, Bytes.of(checkpoint.encode().array()));
    }

    public ByteBuffer encode() {
        Encoder out = new Encoder(checkpoint.length()).putBytes(checkpoint).putInt(limits.size());
        limits.forEach((name, limit) -> out.putString(name).putLong(limit));
        return ByteBuffer.wrap(out.bytes().toArray());
    }

    public static PinnedFiles decode(byte[] bytes) {
        Decoder in = new Decoder(Bytes.of(bytes));
        Bytes checkpoint = in.getBytes();
        Map<String, Long> limits = new LinkedHashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            String name = in.getString();
            // Whoever copies may have more rights than whoever wrote this.
            if (!name.matches("\\w[\\w.-]*")) {
                throw Decoder.garbled("a pinned file's name leads out of the store");
            }
            limits.put(name, in.getLong());
        }
        in.expectEnd();
        return new PinnedFiles(limits, checkpoint);
    }
}
