package io.lanner.engine;

import static io.lanner.engine.access.Office.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.Amendment;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Topology;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Changes the sites, their links, and where machines are. */
final class SiteDrafts {
    private static final int SITES = 4096;
    private static final int LINKS = 8192;
    private static final int ROUTERS_PER_SITE = 8;

    private static final int NAME_BYTES = 64;
    private static final int FOREIGN_MACHINES = 2048;

    private final Context context;
    private final MachineDrafts machines;

    SiteDrafts(Context context, MachineDrafts machines) {
        this.context = context;
        this.machines = machines;
    }

    List<Listing> setSite(Amendment.SetSite set) {
        if (!set.exists()) {
            return remove(existing(set.name()));
        }
        String name = set.name();
        if (name.getBytes(UTF_8).length > NAME_BYTES
                || !name.matches("[\\p{L}\\p{N}]([\\p{L}\\p{M}\\p{N} _.'-]*[^\\p{Z}\\p{C}])?")
                || name.equalsIgnoreCase("none")) {
            throw invalid("a site's name is 1 to " + NAME_BYTES
                    + " bytes of letters, digits, spaces, - _ . or ', such as New York, and is not 'none'");
        } else if (topology().site(name) != null) {
            throw new MessageQueueException(
                    ErrorCode.NAME_TAKEN, "there is a site " + topology().site(name) + " already; use another name");
        } else if (topology().sites().size() >= SITES) {
            throw Caps.reached(SITES, "sites", "remove some");
        }
        return List.of(new Listing.Site(name));
    }

    private List<Listing> remove(String site) {
        if (topology().machinesIn(site) > 0) {
            throw invalid("the site " + site + " has machines; move them with: lanner machine set NAME --site OTHER");
        }
        return Stream.concat(
                        Stream.of(new Listing.Site(site)),
                        topology().linksOf(site).keySet().stream().map(other -> linked(site, other, 0)))
                .<Listing>map(listing -> new Listing.Gone(listing.key()))
                .toList();
    }

    List<Listing> link(SiteLink link) {
        String one = existing(link.one());
        String other = existing(link.other());
        if (one.equals(other)) {
            throw invalid("a link is between two different sites");
        } else if (link.cost() < 1 || link.cost() > SiteLink.HIGHEST_COST) {
            throw invalid("a link's cost is from 1 to " + SiteLink.HIGHEST_COST + ", and cannot be " + link.cost());
        } else if (!topology().linksOf(one).containsKey(other) && topology().linkCount() >= LINKS) {
            throw Caps.reached(LINKS, "site links", "remove some");
        }
        return List.of(linked(one, other, link.cost()));
    }

    List<Listing> unlink(Amendment.UnlinkSites unlink) {
        String one = existing(unlink.one());
        String other = existing(unlink.other());
        if (!topology().linksOf(one).containsKey(other)) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND, one + " and " + other + " have no link; see: lanner directory site list");
        }
        return List.of(new Listing.Gone(linked(one, other, 0).key()));
    }

    List<Listing> place(Amendment.SetMachine set) {
        Listing.Placement old = topology().of(machines.named(set.name()).id());
        String site =
                set.site().map(typed -> typed.isEmpty() ? "" : existing(typed)).orElse(old.site());
        boolean router = set.router().orElse(old.router());
        if (router && !topology().routersOf(site).contains(old.machine())) {
            if (topology().routersOf(site).size() >= ROUTERS_PER_SITE) {
                throw Caps.reached(ROUTERS_PER_SITE, "routing servers in a site", "two are enough for most");
            } else if (topology().sites().stream()
                            .mapToInt(each -> topology().routersOf(each).size())
                            .sum()
                    >= Caps.ROUTERS) {
                throw Caps.reached(Caps.ROUTERS, "routing servers", "have fewer in each site");
            }
        }
        String reports = set.reportQueue()
                .map(typed -> typed.isEmpty() ? "" : QueueDrafts.checkQueue(Address.parse(typed)))
                .orElse(old.reportQueue());
        return List.of(new Listing.Placement(old.machine(), site, router, reports));
    }

    List<Listing> setGateway(Amendment.SetGateway set) {
        Machine foreign = Addresses.parse(set.host());
        UUID old = topology().gatewayFor(foreign.host());
        if (set.member().isEmpty() && old == null) {
            throw new MessageQueueException(ErrorCode.NOT_FOUND, foreign + " has no gateway; see: lanner machine list");
        } else if (set.member().isEmpty()) {
            return List.of(new Listing.Gone(new Listing.Gateway(foreign.host(), Objects.requireNonNull(old)).key()));
        } else if (foreign.isDot() || foreign.port() != 0) {
            throw invalid("name the MSMQ machine as addresses do, with no port");
        } else if (old == null && topology().gateways().size() >= FOREIGN_MACHINES) {
            throw Caps.reached(FOREIGN_MACHINES, "MSMQ machines with a gateway", "remove some");
        }
        return List.of(
                new Listing.Gateway(foreign.host(), machines.named(set.member()).id()));
    }

    private static Listing linked(String one, String other, int cost) {
        return new Listing.Linked(
                one.compareTo(other) < 0 ? new SiteLink(one, other, cost) : new SiteLink(other, one, cost));
    }

    private String existing(String typed) {
        String site = typed.length() > NAME_BYTES ? null : topology().site(typed);
        if (site == null) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND,
                    "there is no site " + Texts.shown(typed) + "; add it first with: lanner directory site add");
        }
        return site;
    }

    private Topology topology() {
        return context.listings().topology();
    }
}
