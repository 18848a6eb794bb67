package io.lanner.engine.state;

import io.lanner.core.DeadLetter;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Views;

/** A destination's verdict on the messages of a stream that lie past one lookup id, and up to another. */
public record Refusal(long after, long through, DeadLetter verdict) {
    public void encode(Encoder out) {
        Views.put(verdict, out.putLong(after).putLong(through));
    }

    public static Refusal decode(Decoder in) {
        return new Refusal(in.getLong(), in.getLong(), Views.getDeadLetter(in));
    }
}
