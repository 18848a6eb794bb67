package io.lanner.core.wire;

/**
 * Where a producer stands under one idempotency key.
 *
 * @param position 0 for a key never used
 * @param note1 with the other two notes, whatever the producer wants to find again: a message id, or a checksum
 */
public record Mark(long position, long note1, long note2, long note3) {
    public static final Mark UNUSED = new Mark(0, 0, 0, 0);

    public void encode(Encoder out) {
        out.putLong(position).putLong(note1).putLong(note2).putLong(note3);
    }

    public static Mark decode(Decoder in) {
        return new Mark(in.getLong(), in.getLong(), in.getLong(), in.getLong());
    }
}
