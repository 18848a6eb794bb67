package io.lanner.core.wire;

import io.lanner.core.Trustees;

/**
 * Something small that the queue manager keeps for its clients under a name, such as a trigger, and does not look into.
 *
 * @param version chosen by whoever writes it, and never {@link #ABSENT} or {@link #ANY}
 * @param value empty to remove it
 */
public record Entry(String name, long version, Bytes value) {
    public static final long ABSENT = 0;
    public static final long ANY = -1;

    /** After a user's prefix, and before a watcher's name, a slash and its queue's path. */
    public static final String PLACE = "place/";

    /** Starts the names that a user has to itself. The owner's have none. */
    public static String prefixOf(String user) {
        return user.equals(Trustees.OWNER) ? "" : "user/" + user.length() + ":" + user + "/";
    }

    public void encode(Encoder out) {
        out.putString(name).putLong(version).putBytes(value);
    }

    public static Entry decode(Decoder in) {
        return new Entry(in.getString(), in.getLong(), in.getBytes().copy());
    }
}
