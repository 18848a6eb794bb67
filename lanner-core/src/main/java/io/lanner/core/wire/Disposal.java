package io.lanner.core.wire;

/**
 * What becomes of a received message when its transaction commits.
 *
 * @param subqueue where a move takes it; empty for the queue itself
 */
public record Disposal(Kind kind, String subqueue) {
    public static final Disposal REMOVE = new Disposal(Kind.REMOVE, "");
    public static final Disposal REJECT = new Disposal(Kind.REJECT, "");

    /** It has been sent on in the same transaction, so nobody is told that it was received. */
    public static final Disposal FORWARD = new Disposal(Kind.FORWARD, "");

    /** Its name is its encoding. */
    public enum Kind {
        REMOVE,
        MOVE,
        REJECT,
        FORWARD
    }

    public static Disposal moveTo(String subqueue) {
        return new Disposal(Kind.MOVE, subqueue);
    }

    /** Whether the queue manager goes on holding it, in a subqueue or as a dead letter. */
    public boolean keepsMessage() {
        return kind == Kind.MOVE || kind == Kind.REJECT;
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
