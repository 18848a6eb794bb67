package io.lanner.core.wire;

import io.lanner.core.Limits;
import io.lanner.core.Texts;

/**
 * What becomes of a received message when its transaction commits.
 *
 * @param subqueue where a move takes it; empty for the queue itself
 * @param reason why it is moved or rejected; may be empty
 */
public record Disposal(Kind kind, String subqueue, String reason) {
    public static final Disposal REMOVE = new Disposal(Kind.REMOVE, "", "");
    public static final Disposal REJECT = reject("");

    /** It has been sent on in the same transaction, so nobody is told that it was received. */
    public static final Disposal FORWARD = new Disposal(Kind.FORWARD, "", "");

    /** It ends as it would in a purge of its queue. */
    public static final Disposal PURGE = new Disposal(Kind.PURGE, "", "");

    /** Its name is its encoding. */
    public enum Kind {
        REMOVE,
        MOVE,
        REJECT,
        FORWARD,
        PURGE
    }

    public Disposal {
        reason = Texts.cut(reason, Limits.REASON_CHARS);
    }

    public static Disposal moveTo(String subqueue) {
        return new Disposal(Kind.MOVE, subqueue, "");
    }

    public static Disposal reject(String reason) {
        return new Disposal(Kind.REJECT, "", reason);
    }

    /** Whether the queue manager goes on holding it, in a subqueue or as a dead letter. */
    public boolean keepsMessage() {
        return kind == Kind.MOVE || kind == Kind.REJECT;
    }

    public void encode(Encoder out) {
        out.putString(kind.name()).putString(subqueue).putString(reason);
    }

    public static Disposal decode(Decoder in) {
        return new Disposal(in.getEnum(Kind.class), in.getString(), in.getString());
    }
}
