package io.lanner.server;

import io.lanner.core.address.Machine;
import java.util.List;
import java.util.Set;

/** Reads the addresses at which replicas listen for one another. A mistake is an {@link IllegalArgumentException}. */
final class ReplicaAddresses {
    private ReplicaAddresses() {}

    static List<String> all(List<String> typed) {
        List<String> all = typed.stream().map(ReplicaAddresses::one).toList();
        if (Set.copyOf(all).size() < all.size()) {
            throw new IllegalArgumentException("an address stands twice; give each replica its own");
        } else if (all.size() != 3 && all.size() != 5) {
            throw new IllegalArgumentException("that is " + all.size() + "; list three or five, this one included");
        }
        return all;
    }

    static String own(String typed, List<String> all) {
        if (!all.contains(one(typed))) {
            throw new IllegalArgumentException(
                    "'" + typed + "' is not among the replicas; write it as it stands there");
        }
        return one(typed);
    }

    private static String one(String typed) {
        Machine machine = Machine.parse(typed.strip());
        if (machine.port() == 0 || List.of("0.0.0.0", "::").contains(machine.host())) {
            throw new IllegalArgumentException(
                    "'" + typed + "' cannot be dialled; write it like mq-1.example.com:18011");
        }
        return machine.toString();
    }
}
