package io.lanner.core;

import java.util.Locale;

/**
 * One replica of a replicated queue manager, as the leader sees it.
 *
 * @param address where the other replicas reach it
 * @param clientAddress where programs and other machines do; empty until it has said
 * @param lag how many of the leader's group commits it has yet to store or to apply
 * @param note what holds it up, or how far its copy has come; or empty
 */
public record ReplicaInfo(String address, String clientAddress, State state, long lag, String note) {
    /** Only the first two hold all the data. */
    public enum State {
        LEADER,
        FOLLOWER,
        /** It is being sent the whole store. Meanwhile it keeps what is new, and counts towards a majority. */
        COPYING,
        UNREACHABLE;

        /** As commands and metrics show it. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
