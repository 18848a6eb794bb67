package io.lanner.core.directory;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;

/** A way between two sites, in both directions. Of several paths, the one whose costs add up to the least is taken. */
public record SiteLink(String one, String other, int cost) {
    /** As in MSMQ. */
    public static final int HIGHEST_COST = 999_999;

    /** For Lanner's own modules; not part of the public API. */
    public void encode(Encoder out) {
        out.putString(one).putString(other).putInt(cost);
    }

    /** For Lanner's own modules; not part of the public API. */
    public static SiteLink decode(Decoder in) {
        return new SiteLink(in.getString(), in.getString(), in.getInt());
    }
}
