package io.lanner.engine;

import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.directory.DirectoryStatus;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.directory.SiteInfo;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Sender;
import io.lanner.engine.access.Caller;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Motion;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;

/** Carries out requests about the directory: look-ups from this machine's copy, and changes through the controllers. */
record DirectoryDesk(
        Local local,
        Petitions petitions,
        Council council,
        Gossip gossip,
        Publisher publisher,
        Moves moves,
        Recovery recovery,
        Rekeying rekeying,
        RouteReport routes,
        PostOffice post) {
    private static final int LIST_CHARS_PER_PAGE = 256 << 10;
    private static final int SITES_PER_PAGE = 64;

    void amend(Caller caller, Amendment amendment, Consumer<Reply> answer) {
        // A guest is no user that another machine knows, and gets here only as an administrator.
        Sender user = caller.isGuest() ? Sender.OWNER : caller.vouchedFor();
        petitions.submit(new Motion.Amend(user, standard(amendment)), answer);
    }

    void handle(Caller caller, DirectoryRequest request, Consumer<Reply> answer) {
        if (request instanceof DirectoryRequest.Restore restore) {
            rekeying.beforeJoining(() -> EnterpriseDesk.attempt(answer, () -> {
                recovery.restore(restore.page());
                answer.accept(Reply.DONE);
            }));
        } else {
            answer.accept(handle(caller, request));
        }
    }

    private Reply handle(Caller caller, DirectoryRequest request) {
        if (request instanceof DirectoryRequest.FindQueues find) {
            return new DirectoryReply.Queues(local.gazetteer()
                    .find(
                            find.criteria(),
                            find.criteria().machine().map(this::idOf).orElse(null),
                            find.after().equals(new UUID(0, 0)) ? null : find.after(),
                            queue -> !caller.isScoped()
                                    || !caller.scopeOf(local.names().homePath(queue.path()))
                                            .isEmpty()));
        } else if (request instanceof DirectoryRequest.Locate locate) {
            return new Reply.Text(locate(locate.path()).toString());
        } else if (request instanceof DirectoryRequest.GetStatus) {
            return status();
        } else if (request instanceof DirectoryRequest.ListSites list) {
            return sites(list.after());
        } else if (request instanceof DirectoryRequest.ListLists list) {
            return lists(list.after());
        } else if (request instanceof DirectoryRequest.ShowRoute route) {
            return new DirectoryReply.Route(routes.to(idOf(route.machine())));
        } else if (request instanceof DirectoryRequest.Backup backup) {
            return recovery.backup(backup.from());
        } else if (request instanceof DirectoryRequest.PlanMove plan) {
            return moves.plan(plan.path(), plan.machine());
        } else if (request instanceof DirectoryRequest.ExpectQueue expect) {
            moves.expect(expect.queue());
        } else if (request instanceof DirectoryRequest.HandOver handOver) {
            moves.handOver(handOver.path(), handOver.machine());
        } else if (request instanceof DirectoryRequest.Recover) {
            recovery.recover();
        }
        return Reply.DONE;
    }

    private UUID idOf(String name) {
        Machine machine = Addresses.parse(name);
        return local.names().isThisMachine(machine)
                ? context().self()
                : local.names().memberAt(machine).id();
    }

    /** Throws unless it names a machine. */
    private Address locate(String path) {
        Address address = local.names().locate(path);
        if (MachineNames.machineOf(address) == null) {
            local.catalog().resolve(path);
        }
        return address;
    }

    /** With its addresses as they have to be written for every machine. */
    private Amendment standard(Amendment amendment) {
        if (amendment instanceof Amendment.SetListMember set) {
            return new Amendment.SetListMember(
                    set.list(), set.present() ? memberAddress(set.member()) : listedAddress(set), set.present());
        } else if (amendment instanceof Amendment.SetMachine set) {
            return new Amendment.SetMachine(
                    context().nameOf(idOf(set.name())),
                    set.site(),
                    set.router(),
                    set.reportQueue().map(path -> path.isEmpty() ? "" : queueAddress(path)));
        }
        return amendment;
    }

    private String memberAddress(String typed) {
        Listing.DistributionList list = new Mailshots(context()).listAt(typed);
        return list != null ? new Address.DistributionList(list.id(), null).toString() : queueAddress(typed);
    }

    /** A member whose queue or machine has gone can still be named as it is shown. */
    private String listedAddress(Amendment.SetListMember set) {
        String typed = Address.fold(Address.parse(set.member()).toString());
        return context().listings().lists().values().stream()
                .flatMap(list -> list.members().stream())
                .filter(member -> Address.fold(member).equals(typed))
                .findFirst()
                .orElseGet(() -> memberAddress(set.member()));
    }

    /** A path goes on leading to a public queue that moves. A machine that belongs to no enterprise may yet change its name. */
    private String queueAddress(String typed) {
        Address address = locate(typed);
        Machine machine = Objects.requireNonNull(MachineNames.machineOf(address));
        UUID id = idOf(machine.toString());
        if (id.equals(context().self())) {
            local.catalog().resolveWhole(typed, "send to");
        }
        String name = context().roster().hasJoined() ? context().nameOf(id) : id.toString();
        return Relocation.on(new Machine(name, 0), address.toString());
    }

    private Reply lists(String after) {
        List<DistributionListInfo> page = new ArrayList<>();
        int chars = 0;
        for (Listing.DistributionList list :
                context().listings().lists().tailMap(Address.fold(after), false).values()) {
            if (chars > LIST_CHARS_PER_PAGE) {
                break;
            }
            List<String> members = list.members().stream().map(this::shown).toList();
            page.add(new DistributionListInfo(list.name(), list.id(), members));
            chars += list.name().length()
                    + 32
                    + members.stream().mapToInt(String::length).sum();
        }
        return new DirectoryReply.Lists(page);
    }

    private String shown(String member) {
        Address address = Address.parse(member);
        Listing.DistributionList list = address instanceof Address.DistributionList id
                ? context().listings().list(id.id())
                : null;
        if (list != null) {
            return new Address.NamedList(list.name()).toString();
        }
        return member.startsWith(context().self() + "/") ? Relocation.asLocal(member) : member;
    }

    private Reply sites(String after) {
        Topology topology = context().listings().topology();
        return new DirectoryReply.Sites(topology.sites().stream()
                .filter(site -> Address.fold(site).compareTo(Address.fold(after)) > 0)
                .limit(SITES_PER_PAGE)
                .map(site -> new SiteInfo(
                        site,
                        topology.machinesIn(site),
                        topology.routersOf(site).stream()
                                .map(context()::nameOf)
                                .sorted()
                                .toList(),
                        topology.linksOf(site),
                        routes.linksOf(site, true),
                        routes.linksOf(site, false)))
                .toList());
    }

    private Reply status() {
        Context context = context();
        int unpublished = publisher.backlog();
        List<String> problems = new ArrayList<>(List.of(council.problem()));
        problems.add(gossip.isBehind() ? "this copy is behind, and is catching up" : "");
        problems.add(
                unpublished > 0 && !publisher.failure().isEmpty()
                        ? "public queues wait to be published: " + publisher.failure()
                        : "");
        problems.addAll(moves.progress().stream().limit(100).toList());
        problems.removeIf(String::isEmpty);
        UUID leader = council.leader();
        return new DirectoryReply.Status(new DirectoryStatus(
                context.directory().version(),
                Math.max(1, (int) context.roster().members().stream()
                        .filter(member -> !member.removed())
                        .count()),
                context.roster().hasJoined()
                        ? context.listings().queues().size()
                        : local.gazetteer().own.size(),
                unpublished,
                post.bytes(),
                context.listings().charter().controllers().stream()
                        .map(context::nameOf)
                        .toList(),
                leader == null ? "" : context.nameOf(leader),
                problems));
    }

    private Context context() {
        return local.context();
    }
}
