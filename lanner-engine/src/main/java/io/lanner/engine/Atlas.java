package io.lanner.engine;

import io.lanner.engine.state.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Works out paths from the directory's sites and links. Within a site every machine is next to every other, at no cost. A link
 * joins the routing servers of its two sites; a site that has none lets each of its machines stand in, for its own traffic.
 */
final class Atlas {
    /** Says whether a step from one machine to the next can be taken. */
    interface Steps {
        Steps ALL = (one, other) -> true;

        boolean allow(UUID one, UUID other);
    }

    /** The machines in order, with both ends. */
    record Path(List<UUID> machines, long cost) {
        List<UUID> relays() {
            return machines.subList(1, machines.size() - 1);
        }

        UUID next() {
            return machines.get(1);
        }
    }

    private record Reach(UUID machine, long cost, @Nullable Reach before) {}

    private final Context context;

    Atlas(Context context) {
        this.context = context;
    }

    boolean isRouter(UUID machine) {
        return topology().of(machine).router();
    }

    String siteOf(UUID machine) {
        return topology().of(machine).site();
    }

    /** Whether its site has routing servers, through which it can always be found. */
    boolean isServed(UUID machine) {
        return !topology().routersOf(siteOf(machine)).isEmpty();
    }

    /** Whether this machine can step to it. */
    boolean isNextTo(UUID machine) {
        return costOf(context.self(), machine) >= 0;
    }

    /** Negative if there is no such step. */
    int costOf(UUID one, UUID other) {
        if (siteOf(one).equals(siteOf(other))) {
            return 0;
        }
        return isGate(one) && isGate(other) ? topology().linksOf(siteOf(one)).getOrDefault(siteOf(other), -1) : -1;
    }

    /** The routing servers that a machine can step to, and so keeps trunks with. */
    List<UUID> routersNextTo(UUID machine) {
        String site = siteOf(machine);
        List<UUID> routers = new ArrayList<>(topology().routersOf(site));
        routers.remove(machine);
        if (isGate(machine)) {
            topology()
                    .linksOf(site)
                    .keySet()
                    .forEach(other -> routers.addAll(topology().routersOf(other)));
        }
        return routers;
    }

    /** From this machine, within the hop limit. Of two at one cost, the shorter. Null if there is none. */
    @Nullable
    Path cheapest(UUID to, Steps steps) {
        Map<UUID, Reach> best = new HashMap<>();
        List<Reach> frontier = List.of(new Reach(context.self(), 0, null));
        best.put(context.self(), frontier.get(0));
        for (int hops = 0; hops < Caps.HOPS && !frontier.isEmpty(); hops++) {
            Map<UUID, Reach> improved = new LinkedHashMap<>();
            for (Reach from : frontier) {
                List<UUID> candidates = routersNextTo(from.machine());
                candidates.add(to);
                for (UUID next : candidates) {
                    int cost = costOf(from.machine(), next);
                    Reach known = best.get(next);
                    if (cost >= 0
                            && (known == null || from.cost() + cost < known.cost())
                            && steps.allow(from.machine(), next)) {
                        Reach reach = new Reach(next, from.cost() + cost, from);
                        best.put(next, reach);
                        improved.put(next, reach);
                    }
                }
            }
            improved.remove(to);
            frontier = List.copyOf(improved.values());
        }
        Reach end = best.get(to);
        if (end == null || end.before() == null) {
            return null;
        }
        ArrayDeque<UUID> machines = new ArrayDeque<>();
        for (Reach step = end; step != null; step = step.before()) {
            machines.addFirst(step.machine());
        }
        return new Path(List.copyOf(machines), end.cost());
    }

    private boolean isGate(UUID machine) {
        return isRouter(machine) || !isServed(machine);
    }

    private Topology topology() {
        return context.listings().topology();
    }
}
