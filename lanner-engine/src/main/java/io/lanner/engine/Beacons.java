package io.lanner.engine;

import io.lanner.engine.link.Frame;
import io.lanner.engine.link.RelayFrame;
import io.lanner.engine.state.Topology;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Spreads which trunks between routing servers are up. Each says which it has; the others pass that on, and nobody stores it. */
final class Beacons implements LinkService {
    /** A restart brings several changes in a row. */
    private static final long GATHER_NS = 20_000_000;

    private final Context context;
    private final Links links;
    private final Peers trunks;
    private final Atlas atlas;
    private final Map<UUID, RelayFrame.Beacon> latest = new LinkedHashMap<>();
    private final Set<UUID> news = new LinkedHashSet<>();
    private boolean wasRouter;
    private boolean spreadIsComing;

    Beacons(Context context, Links links, Peers trunks, Atlas atlas) {
        this.context = context;
        this.links = links;
        this.trunks = trunks;
        this.atlas = atlas;
    }

    /** A step to a machine that is no router counts as up until it is tried. */
    boolean isUp(UUID one, UUID other) {
        if (!atlas.isRouter(other)) {
            return true;
        }
        return one.equals(context.self()) ? trunks.linkWith(other) != null : !denies(one, other) && !denies(other, one);
    }

    /** Those of a site's links that are known to be up, or known to be down. */
    List<String> linksOf(String site, boolean up) {
        Topology topology = context.listings().topology();
        return topology.linksOf(site).keySet().stream()
                .filter(other -> {
                    List<Boolean> heard = topology.routersOf(site).stream()
                            .flatMap(one -> topology.routersOf(other).stream()
                                    .filter(two -> latest.containsKey(one) || latest.containsKey(two))
                                    .map(two -> !denies(one, two) && !denies(two, one)))
                            .toList();
                    return !heard.isEmpty() && heard.contains(true) == up;
                })
                .toList();
    }

    private boolean denies(UUID router, UUID neighbour) {
        RelayFrame.Beacon beacon = latest.get(router);
        return beacon != null && !beacon.neighbours().contains(neighbour);
    }

    @Override
    public void onUp(Link trunk, Peer peer) {
        if (atlas.isRouter(context.self())) {
            latest.values().forEach(trunk::hurry);
        }
        onChanged(peer);
    }

    @Override
    public void onDown(Link trunk, Peer peer) {
        onChanged(peer);
    }

    private void onChanged(Peer peer) {
        if (atlas.isRouter(peer.id)) {
            spreadSoon();
        }
    }

    @Override
    public void onRosterChanged() {
        if (atlas.isRouter(context.self())) {
            if (!wasRouter) {
                news.addAll(latest.keySet());
            }
            spreadSoon();
        }
        wasRouter = atlas.isRouter(context.self());
        latest.keySet().removeIf(router -> context.liveMember(router) == null);
    }

    @Override
    public void onFrame(Link trunk, Peer peer, Frame frame) {
        // One may speak for itself before the directory here says that it is a router.
        if (frame instanceof RelayFrame.Beacon beacon
                && (atlas.isRouter(peer.id) || beacon.router().equals(peer.id))
                && context.liveMember(beacon.router()) != null
                && beacon.neighbours().size() <= Caps.ROUTERS) {
            RelayFrame.Beacon known = latest.get(beacon.router());
            if (known == null || beacon.stamp() - known.stamp() > 0) {
                latest.put(beacon.router(), beacon);
                if (atlas.isRouter(peer.id)) {
                    news.add(beacon.router());
                }
                spreadSoon();
            }
        }
    }

    private void spreadSoon() {
        if (!spreadIsComing) {
            spreadIsComing = true;
            context.turns().after(GATHER_NS, this::spread);
        }
    }

    private void spread() {
        spreadIsComing = false;
        if (atlas.isRouter(context.self())) {
            renewOwn();
            List<RelayFrame.Beacon> beacons =
                    news.stream().map(latest::get).filter(Objects::nonNull).toList();
            links.up().stream().filter(link -> link.trunk).forEach(trunk -> beacons.forEach(trunk::hurry));
        }
        news.clear();
        links.tell(LinkService::onRoutesChanged);
    }

    /** It outbids one from before a restart too, should that come back. */
    private void renewOwn() {
        List<UUID> up = atlas.routersNextTo(context.self()).stream()
                .filter(router -> trunks.linkWith(router) != null)
                .toList();
        RelayFrame.Beacon own = latest.get(context.self());
        if (own == null || !own.neighbours().equals(up)) {
            latest.put(
                    context.self(),
                    new RelayFrame.Beacon(
                            context.self(), own == null ? context.time().wallMs() : own.stamp() + 1, up));
            news.add(context.self());
        }
    }
}
