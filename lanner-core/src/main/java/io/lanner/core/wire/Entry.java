package io.lanner.core.wire;

/**
 * Something small that the queue manager keeps for its clients under a name, such as a trigger, and does not look into.
 *
 * @param version chosen by whoever writes it, and never {@link #ABSENT} or {@link #ANY}
 * @param value empty to remove it
 */
public record Entry(String name, long version, Bytes value) {
    public static final long ABSENT = 0;
    public static final long ANY = -1;

    public void encode(Encoder out) {
        out.putString(name).putLong(version).putBytes(value);
    }

    public static Entry decode(Decoder in) {
        return new Entry(in.getString(), in.getLong(), in.getBytes().copy());
    }
}
