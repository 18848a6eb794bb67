package io.lanner.engine;

import io.lanner.engine.link.Network;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * One thing to try in order to reach a machine.
 *
 * @param name for people: an address, or the relays
 * @param rank the lower is the better. Both ends of a link go by the dialler's
 */
record Way(String name, boolean tunnelled, List<UUID> relays, long rank, Consumer<Network.Dialled> dial) {
    static List<Way> toAddresses(Context context, List<String> addresses, long rank) {
        return addresses.stream()
                .map(address -> new Way(
                        address,
                        false,
                        List.of(),
                        rank,
                        dialled -> context.uplink().network().dial(address, dialled)))
                .toList();
    }

    /** The address that last worked comes first. */
    static List<Way> straightTo(Context context, Peer peer, long rank) {
        List<String> addresses = new ArrayList<>(context.roster()
                .addressesOf(Objects.requireNonNull(context.roster().member(peer.id))));
        addresses.sort(Comparator.comparing(address -> !address.equals(peer.lastGood)));
        return toAddresses(context, addresses, rank);
    }

    boolean isTakenBy(Link link) {
        return tunnelled == link.tunnelled && relays.equals(link.relays);
    }
}
