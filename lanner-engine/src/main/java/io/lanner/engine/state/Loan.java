package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;

/** A message that one machine has received from another's queue. Its time tells it from a namesake after a restore. */
public record Loan(int queue, long lookupId, long arrivedMs) {
    public void encode(Encoder out) {
        out.putInt(queue).putLong(lookupId).putLong(arrivedMs);
    }

    public static Loan decode(Decoder in) {
        return new Loan(in.getInt(), in.getLong(), in.getLong());
    }
}
