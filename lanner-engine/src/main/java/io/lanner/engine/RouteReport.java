package io.lanner.engine;

import io.lanner.core.directory.RouteInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells an administrator the way to a machine, and why it is that one. */
final class RouteReport {
    private final Context context;
    private final Peers peers;
    private final Routing routing;
    private final Atlas atlas;
    private final Forwarding forwarding;

    RouteReport(Context context, Peers peers, Routing routing, Forwarding forwarding) {
        this.context = context;
        this.peers = peers;
        this.routing = routing;
        this.atlas = routing.atlas;
        this.forwarding = forwarding;
    }

    RouteInfo to(UUID machine) {
        if (machine.equals(context.self())) {
            return new RouteInfo(hopsOf(List.of(machine)), true, List.of("That is this machine."));
        }
        Peer peer = peers.of(machine);
        Atlas.Path best = routing.pathsTo(machine).stream().findFirst().orElse(null);
        List<UUID> relays = peer.link != null
                ? peer.link.relays
                : best == null || routing.isStraight(machine) ? List.of() : best.relays();
        List<UUID> path = Stream.of(List.of(context.self()), relays, List.of(machine))
                .flatMap(List::stream)
                .toList();
        List<String> reasons = new ArrayList<>(explain(machine, path, best));
        if (peer.link == null) {
            reasons.add(
                    peer.wanted
                            ? "It cannot be reached now: " + peers.delayOf(peer).reason() + "."
                            : "No link is open, as there is nothing to send.");
        }
        if (forwarding.carrierTo(peer) instanceof PostCarrier post) {
            reasons.add("Meanwhile, " + post.obstacle() + ".");
        }
        return new RouteInfo(hopsOf(path), peer.link != null, reasons);
    }

    List<String> linksOf(String site, boolean up) {
        return routing.beacons.linksOf(site, up);
    }

    private List<String> explain(UUID to, List<UUID> path, Atlas.@Nullable Path best) {
        String site = atlas.siteOf(to);
        if (site.equals(atlas.siteOf(context.self()))) {
            return List.of((site.isEmpty() ? "Neither is in a site" : "Both are in " + site)
                    + (path.size() == 2
                            ? ", so one dials the other."
                            : ", but it could not be dialled, so a routing server relays."));
        }
        Atlas.Path ideal = atlas.cheapest(to, Atlas.Steps.ALL);
        if (ideal == null) {
            return List.of("No site links lead there within " + Caps.HOPS + " hops, so one dials the other.");
        }
        List<String> reasons = new ArrayList<>();
        if (best == null) {
            reasons.add("No path is up, so one dials the other as a last resort.");
        } else if (best.machines().equals(path)) {
            reasons.add(best.cost() == ideal.cost() ? "No path costs less." : "No path that is up costs less.");
        } else {
            reasons.add("The path " + describe(best) + " is tried again every half a minute, and has not worked.");
        }
        if (best == null || best.cost() > ideal.cost()) {
            List<UUID> machines = ideal.machines();
            IntStream.range(1, machines.size())
                    .filter(i -> !routing.isUp(machines.get(i - 1), machines.get(i)))
                    .findFirst()
                    .ifPresent(i -> reasons.add("The cheapest, " + describe(ideal) + ", is down between "
                            + context.nameOf(machines.get(i - 1)) + " and " + context.nameOf(machines.get(i)) + "."));
        }
        return reasons;
    }

    private String describe(Atlas.Path path) {
        return context.namesOf(path.machines(), Reports.STEP) + " at " + path.cost();
    }

    private List<RouteInfo.Hop> hopsOf(List<UUID> path) {
        return IntStream.range(0, path.size())
                .mapToObj(i -> new RouteInfo.Hop(
                        context.nameOf(path.get(i)),
                        atlas.siteOf(path.get(i)),
                        i == 0 ? 0 : Math.max(0, atlas.costOf(path.get(i - 1), path.get(i)))))
                .toList();
    }
}
