package io.lanner.engine.state;

import io.lanner.core.address.Address;
import io.lanner.core.directory.SiteLink;
import io.lanner.engine.state.Listing.Placement;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The sites, their links, and where each machine is. The machines that are in no site count as one that has no name. */
public final class Topology {
    private final TreeMap<String, String> sites = new TreeMap<>();
    private final Map<String, Map<String, Integer>> costs = new TreeMap<>();
    private final Map<String, Set<UUID>> routers = new TreeMap<>();
    private final Map<UUID, Placement> placements = new HashMap<>();
    private final Map<String, Integer> machines = new HashMap<>();

    private final TreeMap<String, UUID> gateways = new TreeMap<>();

    /** Sorted. */
    public Collection<String> sites() {
        return Collections.unmodifiableCollection(sites.values());
    }

    /** Without either, every machine dials every other. */
    public boolean hasSitesOrRouters() {
        return !sites.isEmpty() || !routersOf("").isEmpty();
    }

    /** A site's name as the directory spells it. */
    public @Nullable String site(String typed) {
        return sites.get(Address.fold(typed));
    }

    /** The sites that it is linked with, each with the cost. */
    public Map<String, Integer> linksOf(String site) {
        return costs.getOrDefault(site, Map.of());
    }

    public int linkCount() {
        return costs.values().stream().mapToInt(Map::size).sum() / 2;
    }

    public Set<UUID> routersOf(String site) {
        return routers.getOrDefault(site, Set.of());
    }

    public int machinesIn(String site) {
        return machines.getOrDefault(site, 0);
    }

    public Placement of(UUID machine) {
        Placement placement = placements.get(machine);
        return placement != null ? placement : new Placement(machine, "", false, "");
    }

    /** The member that exchanges messages with that MSMQ machine. */
    public @Nullable UUID gatewayFor(String host) {
        return gateways.get(host);
    }

    /** By the MSMQ machines' names, sorted. */
    public Map<String, UUID> gateways() {
        return Collections.unmodifiableMap(gateways);
    }

    /** Ignores listings of other kinds. */
    void set(Listing listing, boolean present) {
        if (listing instanceof Listing.Site site) {
            set(sites, Address.fold(site.name()), site.name(), present);
        } else if (listing instanceof Listing.Linked linked) {
            SiteLink link = linked.link();
            set(costs.computeIfAbsent(link.one(), site -> new TreeMap<>()), link.other(), link.cost(), present);
            set(costs.computeIfAbsent(link.other(), site -> new TreeMap<>()), link.one(), link.cost(), present);
        } else if (listing instanceof Listing.Gateway gateway) {
            set(gateways, gateway.host(), gateway.machine(), present);
        } else if (listing instanceof Placement placement) {
            set(placements, placement.machine(), placement, present);
            machines.merge(placement.site(), present ? 1 : -1, Integer::sum);
            Set<UUID> there = routers.computeIfAbsent(placement.site(), site -> new TreeSet<>());
            if (present && placement.router()) {
                there.add(placement.machine());
            } else {
                there.remove(placement.machine());
            }
        }
    }

    private static <K, V> void set(Map<K, V> map, K key, V value, boolean present) {
        map.compute(key, (same, old) -> present ? value : null);
    }
}
