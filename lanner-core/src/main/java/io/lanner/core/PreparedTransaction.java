package io.lanner.core;

import java.time.Instant;
import java.util.List;

/**
 * A branch of an external transaction that waits for its coordinator.
 *
 * @param xid the format id, the global id and the branch qualifier, the last two in hex, with colons between
 * @param queues some of those that it sends to or has received from, on this machine or waiting to leave it
 */
public record PreparedTransaction(
        String xid, State state, Instant prepared, int sends, int receives, List<String> queues) {
    /** The last two were an administrator's decision, and are kept until the coordinator has learnt of it. */
    public enum State {
        IN_DOUBT,
        FORCED_COMMIT,
        FORCED_ROLLBACK
    }
}
