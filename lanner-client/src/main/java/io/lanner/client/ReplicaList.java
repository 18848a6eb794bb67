package io.lanner.client;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Decoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the replicas of a queue manager are, and which to try next. It starts with what the user gave, and learns the rest from whichever
 * answers. Thread-safe.
 */
final class ReplicaList {
    /** Three or five, under a name or two each. Beyond it the oldest that were learnt are forgotten. */
    private static final int MOST = 16;

    /** One that took this long to fail may be paused, and another try would cost as much just when a new leader is about to serve. */
    private static final long SLOW_NS = 1_500_000_000L;

    private static final long SHUNNED_NS = 3_000_000_000L;
    private static final int MOST_TRIES = 3;

    private final int given;
    private final List<Machine> addresses;
    private @Nullable Machine leader;
    private @Nullable Machine last;
    private long lastNs;
    private @Nullable Machine slow;
    private long slowNs;
    private boolean replicated;
    private int turn;

    /** With one address or none, it is taken for a lone queue manager until that says otherwise. */
    ReplicaList(List<Machine> given) {
        this.given = given.size();
        this.addresses = new ArrayList<>(given);
        this.replicated = given.size() > 1;
    }

    synchronized boolean isReplicated() {
        return replicated;
    }

    synchronized int size() {
        return addresses.size();
    }

    /** The one that was last said to lead, once; otherwise each in turn, and not one that has just failed. */
    synchronized Machine next() {
        long nowNs = System.nanoTime();
        if (nowNs - lastNs > SLOW_NS) {
            slow = last;
            slowNs = nowNs;
        }
        Machine chosen = leader != null ? leader : nextInTurn(nowNs - slowNs < SHUNNED_NS ? slow : null);
        leader = null;
        last = chosen;
        lastNs = nowNs;
        return chosen;
    }

    private Machine nextInTurn(@Nullable Machine shunned) {
        for (int tries = 1; ; tries++) {
            turn = turn % addresses.size() + 1;
            Machine candidate = addresses.get(turn - 1);
            if (tries == MOST_TRIES || !(candidate.equals(last) || candidate.equals(shunned))) {
                return candidate;
            }
        }
    }

    /** The same, forgetting any but those. */
    synchronized Machine nextAmong(List<String> known) throws IOException {
        String said = leader != null && known.contains(leader.toString()) ? leader.toString() : "";
        addresses.clear();
        learn(said, known);
        if (addresses.isEmpty()) {
            throw new IOException("no replica is known yet");
        }
        return next();
    }

    /** An empty leader is unknown. */
    synchronized void learn(String leading, List<String> replicas) {
        try {
            leader = leading.isEmpty() ? null : Machine.parse(leading);
            for (String address : replicas) {
                replicated = true;
                Machine replica = Machine.parse(address);
                if (!addresses.contains(replica)) {
                    addresses.add(replica);
                }
            }
        } catch (IllegalArgumentException e) {
            throw Decoder.garbled("a replica's address is none");
        }
        while (addresses.size() > given + MOST) {
            addresses.remove(given);
        }
    }
}
