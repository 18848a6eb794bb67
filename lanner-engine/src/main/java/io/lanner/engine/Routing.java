package io.lanner.engine;

import io.lanner.engine.link.RelayFrame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the way to each machine: the cheapest path that is up, and straight there where no path says otherwise. */
final class Routing implements Peers.Policy {
    /** A destination may have a trunk with only some of its site's routers. */
    private static final int PATHS = 3;

    /** Gives the trunks time to come up, after a start. */
    private static final long LAST_RESORT_NS = 3_000_000_000L;

    final Atlas atlas;

    private final Context context;
    private final Peers trunks;
    final Beacons beacons;
    private final Circuits circuits;

    Routing(Context context, Atlas atlas, Peers trunks, Beacons beacons, Circuits circuits) {
        this.context = context;
        this.atlas = atlas;
        this.trunks = trunks;
        this.beacons = beacons;
        this.circuits = circuits;
    }

    /** Trunks are always dialled straight. */
    Peers.Policy ofTrunks() {
        return new Peers.Policy() {
            @Override
            public List<Way> waysTo(Peer peer) {
                return Way.straightTo(context, peer, 0);
            }

            @Override
            public Set<UUID> kept() {
                return new LinkedHashSet<>(atlas.routersNextTo(context.self()));
            }
        };
    }

    /** A machine whose site has routers is found through them, so it needs no other standing link. */
    @Override
    public Set<UUID> kept() {
        UUID self = context.self();
        Set<UUID> kept = new LinkedHashSet<>();
        boolean controls = context.listings().isController(self);
        if (!atlas.isServed(self) || atlas.isRouter(self) || controls) {
            kept.addAll(context.listings().charter().controllers());
        }
        if (!atlas.isServed(self) || controls) {
            context.roster().acquaintances().stream()
                    .filter(member -> !atlas.isServed(member) || (controls && atlas.isRouter(member)))
                    .forEach(kept::add);
        }
        kept.remove(self);
        return kept;
    }

    @Override
    public List<Way> waysTo(Peer peer) {
        boolean straight = isStraight(peer.id);
        List<Way> ways = new ArrayList<>(straight ? Way.straightTo(context, peer, 0) : List.of());
        for (Atlas.Path path : pathsTo(peer.id)) {
            long rank = (path.cost() * (Caps.HOPS + 1) + path.relays().size()) * 2;
            if (path.relays().isEmpty() && !straight) {
                ways.addAll(Way.straightTo(context, peer, rank));
                straight = true;
            }
            if (trunks.linkWith(path.next()) != null) {
                String name =
                        path.relays().isEmpty() ? "over its trunk" : "through " + context.namesOf(path.relays(), ", ");
                ways.add(new Way(
                        name, true, path.relays(), rank + 1, dialled -> circuits.open(path.machines(), dialled)));
            }
        }
        // Otherwise a mistake in the sites could cut off the controllers that are needed to mend it.
        if (!straight && peer.link == null && context.time().elapsedNs() - peer.missedSinceNs >= LAST_RESORT_NS) {
            ways.addAll(Way.straightTo(context, peer, Long.MAX_VALUE));
        }
        return ways;
    }

    /** Whether it is dialled before any relay is tried. A short command has no trunks. */
    boolean isStraight(UUID to) {
        if (atlas.siteOf(to).equals(atlas.siteOf(context.self()))
                || !context.uplink().forwards()) {
            return true;
        }
        return atlas.cheapest(to, Atlas.Steps.ALL) == null;
    }

    /** Those that are up, the cheapest first. Each ends in another step. */
    List<Atlas.Path> pathsTo(UUID to) {
        List<Atlas.Path> paths = new ArrayList<>();
        Set<UUID> tried = new HashSet<>();
        while (paths.size() < PATHS && context.listings().topology().hasSitesOrRouters()) {
            Atlas.Path path = atlas.cheapest(
                    to, (one, other) -> beacons.isUp(one, other) && !(other.equals(to) && tried.contains(one)));
            if (path == null) {
                break;
            }
            paths.add(path);
            tried.add(path.machines().get(path.machines().size() - 2));
        }
        return paths;
    }

    boolean isUp(UUID one, UUID other) {
        return beacons.isUp(one, other);
    }

    /** The trunk on which this machine's own letters for an absent one should leave. */
    @Nullable
    Link postBoxFor(UUID to) {
        UUID self = context.self();
        return firstTrunkTo(
                to,
                Stream.of(
                        (one, other) -> other.equals(to) ? !one.equals(self) : beacons.isUp(one, other),
                        (one, other) -> !one.equals(self) || (!other.equals(to) && beacons.isUp(one, other))));
    }

    /** The trunk on which a relay should pass letters on; null to hold them. Each step is nearer, so they do not circle. */
    @Nullable
    Link nextHopFor(RelayFrame.Bag bag) {
        UUID to = bag.to();
        if (trunks.linkWith(to) != null) {
            return trunks.linkWith(to);
        }
        Stream<Atlas.Steps> choices = atlas.isNextTo(to)
                ? Stream.of(beacons::isUp)
                : Stream.of(
                        beacons::isUp, (one, other) -> other.equals(to) || beacons.isUp(one, other), Atlas.Steps.ALL);
        return firstTrunkTo(
                to, choices.map(steps -> (one, other) -> !other.equals(bag.from()) && steps.allow(one, other)));
    }

    /** On the cheapest path of the first choice that has one. */
    private @Nullable Link firstTrunkTo(UUID to, Stream<Atlas.Steps> choices) {
        return choices.map(steps -> atlas.cheapest(to, steps))
                .filter(Objects::nonNull)
                .findFirst()
                .map(path -> trunks.linkWith(path.next()))
                .orElse(null);
    }
}
