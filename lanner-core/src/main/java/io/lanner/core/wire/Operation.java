package io.lanner.core.wire;

import java.util.ArrayList;
import java.util.List;

/** One step of a transaction. */
public sealed interface Operation {
    void encode(Encoder out);

    /** The upload that it has taken over, or 0. */
    default long upload() {
        return 0;
    }

    /**
     * Puts a message in a queue.
     *
     * @param upload the finished upload that holds the body, or 0 for an inline body
     * @param message an encoded {@link Envelope}
     */
    record Send(String path, long upload, Bytes message) implements Operation {
        @Override
        public void encode(Encoder out) {
            out.putByte(1).putString(path).putLong(upload).putBytes(message);
        }
    }

    /** Puts an exported message in any queue of this machine as it was, and tells nobody. It takes an administrator. */
    record Restore(Send send, History history) implements Operation {
        @Override
        public long upload() {
            return send.upload;
        }

        @Override
        public void encode(Encoder out) {
            history.encode(
                    out.putByte(6).putString(send.path).putLong(send.upload).putBytes(send.message));
        }
    }

    /** Removes a received message for good. */
    record Remove(int queue, long lookupId) implements Operation {
        @Override
        public void encode(Encoder out) {
            out.putByte(2).putInt(queue).putLong(lookupId);
        }
    }

    /** Changes what a {@link Remove} of the same transaction does. */
    record Dispose(int queue, long lookupId, Disposal disposal) implements Operation {
        @Override
        public void encode(Encoder out) {
            disposal.encode(out.putByte(3).putInt(queue).putLong(lookupId));
        }
    }

    /** Moves a key on to a new mark. If the key is not at {@code from}, the whole transaction is skipped. */
    record Advance(String path, String key, long from, Mark to) implements Operation {
        @Override
        public void encode(Encoder out) {
            to.encode(out.putByte(4).putString(path).putString(key).putLong(from));
        }
    }

    /** Writes an entry. Unless the one that is there has the expected version, the whole transaction is refused. */
    record Put(long expected, Entry entry) implements Operation {
        @Override
        public void encode(Encoder out) {
            entry.encode(out.putByte(5).putLong(expected));
        }
    }

    static void encodeAll(Encoder out, List<? extends Operation> operations) {
        out.putInt(operations.size());
        for (Operation operation : operations) {
            operation.encode(out);
        }
    }

    static List<Operation> decodeAll(Decoder in) {
        int smallestOperationBytes = 13;
        int count = in.getCount(smallestOperationBytes);
        List<Operation> operations = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int type = in.getByte();
            operations.add(
                    switch (type) {
                        case 1 -> new Send(in.getString(), in.getLong(), in.getBytes());
                        case 2 -> new Remove(in.getInt(), in.getLong());
                        case 3 -> new Dispose(in.getInt(), in.getLong(), Disposal.decode(in));
                        case 4 -> new Advance(in.getString(), in.getString(), in.getLong(), Mark.decode(in));
                        case 5 -> new Put(in.getLong(), Entry.decode(in));
                        case 6 ->
                            new Restore(new Send(in.getString(), in.getLong(), in.getBytes()), History.decode(in));
                        default -> throw Decoder.garbled("unknown operation " + type);
                    });
        }
        return operations;
    }
}
