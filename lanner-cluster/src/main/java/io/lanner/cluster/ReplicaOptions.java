package io.lanner.cluster;

import java.util.List;

/**
 * How a replica finds and trusts its fellows.
 *
 * @param name the queue manager's, which is the same on each
 * @param replicas where each listens for the others, as {@code host:port}; three or five
 * @param address this one's, which is among them
 * @param secret what they all know
 */
public record ReplicaOptions(String name, List<String> replicas, String address, String secret) {
    /** In a steady order, so that two lists can be compared. */
    public ReplicaOptions {
        replicas = replicas.stream().sorted().toList();
    }

    @Override
    public String toString() {
        return address + " of " + replicas;
    }
}
