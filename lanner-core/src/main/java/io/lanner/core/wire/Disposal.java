package io.lanner.core.wire;

/**
 * What becomes of a received message when its transaction commits.
 *
 * @param subqueue where a move takes it; empty for the queue itself
 */
public record Disposal(Kind kind, String subqueue) {
    public static final Disposal REMOVE = new Disposal(Kind.REMOVE, "");
    public static final Disposal REJECT = new Disposal(Kind.REJECT, "");

    /** Its name is its encoding. */
    public enum Kind {
        REMOVE,
        MOVE,
        REJECT
    }

    public static Disposal moveTo(String subqueue) {
        return new Disposal(Kind.MOVE, subqueue);
    }

    public void encode(Encoder out) {
        out.putString(kind.name()).putString(subqueue);
    }

    public static Disposal decode(Decoder in) {
        try {
            return new Disposal(Kind.valueOf(in.getString()), in.getString());
        } catch (IllegalArgumentException e) {
            throw Decoder.garbled("a received message has an unknown fate");
        }
    }
}
