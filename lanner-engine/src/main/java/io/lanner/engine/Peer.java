package io.lanner.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What this run knows of reaching one other member. */
final class Peer {
    /** A run of the member's: it was alive at some time before the first of these, and at some time after the second. */
    record Sighting(long firstHeardNs, long lastOpenedNs) {}

    final UUID id;

    /** Whether this is for the member's trunk. Its other link has a peer of its own. */
    final boolean trunk;

    final Map<UUID, Sighting> runs = new LinkedHashMap<>();

    @Nullable
    Link link;

    /** Whether a link is kept with it. */
    boolean wanted;

    boolean dialling;

    /** Whether it has asked to be dialled, so that asking it in turn would never end. */
    boolean calledUs;

    /** Whether a controller was asked to make it dial. */
    boolean summoned;

    int failures;
    long nextAttemptNs;
    long downSinceMs;

    /** When a link was last wanted and missing, by the running clock. */
    long missedSinceNs;

    String lastEnd = "";
    String lastTried = "";
    String lastGood = "";

    /** Whether two machines were seen running as this one. */
    boolean cloned;

    Peer(UUID id, boolean trunk, long nowMs) {
        this.id = id;
        this.trunk = trunk;
        this.downSinceMs = nowMs;
    }
}
