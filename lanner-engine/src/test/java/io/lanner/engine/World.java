package io.lanner.engine;

import io.lanner.core.QueueOptions;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.Amendment;
import java.time.Duration;
import java.util.List;

/**
 * Four sites with a routing server each, named after them. New York's is the first controller.
 *
 * <pre>
 * ny --1-- london --1-- munich
 *  \          |          /
 *   5         1         3
 *    \------ paris ----/
 * </pre>
 */
final class World {
    final Fleet fleet;
    final Site ny;
    final Site london;
    final Site paris;
    final Site munich;

    World(Fleet fleet) {
        this.fleet = fleet;
        ny = fleet.add("ny").start();
        ny.invite();
        london = fleet.add("london").start().join(ny);
        paris = fleet.add("paris").start().join(ny);
        munich = fleet.add("munich").start().join(ny);
        for (Site router : routers()) {
            ny.run(new Amendment.SetSite(router.name(), true)).place(router, router.name(), true);
        }
        link(ny, london, 1);
        link(london, munich, 1);
        link(ny, paris, 5);
        link(london, paris, 1);
        link(paris, munich, 3);
    }

    List<Site> routers() {
        return List.of(ny, london, paris, munich);
    }

    void link(Site one, Site other, int cost) {
        ny.amend(new Amendment.LinkSites(new SiteLink(one.name(), other.name(), cost)));
    }

    /** A machine in that router's site, with the transactional queue {@code orders}. */
    Site member(String name, Site router) {
        Site member = fleet.add(name).start().join(ny).create("orders", QueueOptions.transactional());
        ny.place(member, router.name(), false);
        return member;
    }

    void settle() {
        fleet.agree();
        fleet.runFor(Duration.ofSeconds(2));
    }
}
