package io.lanner.engine;

import static io.lanner.engine.access.Office.invalid;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Amendment;
import io.lanner.engine.link.Motion;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Listing.DistributionList;
import io.lanner.engine.state.Listing.PublicQueue;
import io.lanner.engine.state.PublicQueues;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists public queues on their machines' word, and changes distribution lists. */
final class QueueDrafts {
    /** With the longest names and labels, they still fit one amendment. */
    static final int PER_PUBLICATION = 400;

    private static final int HOMES = 16;
    private static final int LISTS = 10_000;
    private static final int MEMBERS = 2048;
    private static final int MEMBERS_CHARS = 128 << 10;

    private final Context context;

    QueueDrafts(Context context) {
        this.context = context;
    }

    /** What another machine has is left alone. Its own copy of the directory will show the publisher why. */
    List<Listing> publish(UUID machine, Motion.Publish publish) {
        PublicQueues listed = context.listings().queues();
        if (publish.queues().size() + publish.deleted().size() > PER_PUBLICATION) {
            throw Caps.reached(PER_PUBLICATION, "queues in one publication", "publish in steps");
        }
        List<Listing> all = new ArrayList<>();
        for (UUID id : publish.deleted()) {
            PublicQueue old = listed.withId(id);
            if (old != null && old.machine().equals(machine)) {
                all.add(new Listing.Gone(old.key()));
            }
        }
        boolean full =
                listed.size() >= Caps.PUBLIC_QUEUES || listed.on(machine, null).size() > Caps.QUEUES;
        boolean refused = false;
        for (PublicQueue queue : publish.queues()) {
            PublicQueue old = listed.withId(queue.id());
            if (old == null && full) {
                refused = true;
            } else if (!shadowsAnother(machine, queue)
                    && (old == null || old.machine().equals(machine) || context.liveMember(old.machine()) == null)) {
                all.add(check(queue).at(queue.machine(), homesOf(old, machine, queue)));
            }
        }
        if (refused && all.isEmpty()) {
            throw Caps.reached(Caps.PUBLIC_QUEUES, "public queues", "delete some, or use private ones");
        }
        all.removeIf(listing -> context.directory().versionOf(listing.key()) > publish.basis());
        return all;
    }

    /** Whether it is handed to a machine that has one of that name. */
    private boolean shadowsAnother(UUID publisher, PublicQueue queue) {
        PublicQueue there = context.listings().queues().at(queue.machine(), queue.name());
        return !queue.machine().equals(publisher)
                && there != null
                && !there.id().equals(queue.id());
    }

    private PublicQueue check(PublicQueue queue) {
        Limits.checkLength(queue.label(), Limits.QUEUE_LABEL_CHARS, "the queue's label", ErrorCode.LABEL_TOO_LONG);
        if (!(Address.parse("./" + queue.name()) instanceof Address.Named named)
                || !named.name().equals(queue.name())) {
            throw invalid("that is no name for a public queue");
        } else if (context.roster().member(queue.machine()) == null) {
            throw invalid("a queue cannot move to a machine that is no member");
        }
        return queue;
    }

    /** Other machines' paths lead to it only by their own handing over, or a member could draw their messages to itself. */
    private static List<UUID> homesOf(@Nullable PublicQueue old, UUID from, PublicQueue queue) {
        List<UUID> earlier =
                old != null && old.machine().equals(from) && old.name().equals(queue.name()) ? old.homes() : List.of();
        List<UUID> homes = Stream.concat(earlier.stream(), Stream.of(from, queue.machine()))
                .distinct()
                .toList();
        return homes.subList(Math.max(0, homes.size() - HOMES), homes.size());
    }

    List<Listing> setList(Amendment.SetList set) {
        if (!set.exists()) {
            DistributionList list = existing(set.name());
            String address = new Address.DistributionList(list.id(), null).toString();
            List<Listing> all = new ArrayList<>();
            context.listings().lists().values().stream()
                    .filter(other -> other.members().contains(address))
                    .forEach(other -> all.add(without(other, address)));
            all.add(new Listing.Gone(list.key()));
            return all;
        }
        String name = nameOf(set.name());
        if (context.listings().lists().containsKey(Address.fold(name))) {
            throw new MessageQueueException(
                    ErrorCode.NAME_TAKEN, "there is a list " + name + " already; use another name");
        } else if (context.listings().lists().size() >= LISTS) {
            throw Caps.reached(LISTS, "distribution lists", "delete some");
        }
        return List.of(new DistributionList(context.newUuid(), name, List.of()));
    }

    /** The petitioner has written the member in its standard form. */
    List<Listing> setMember(Amendment.SetListMember set) {
        DistributionList list = existing(set.list());
        String present = list.members().stream()
                .filter(each -> Address.fold(each).equals(Address.fold(set.member())))
                .findFirst()
                .orElse(null);
        if (!set.present()) {
            if (present == null) {
                throw new MessageQueueException(
                        ErrorCode.NOT_FOUND,
                        Texts.shown(set.member()) + " is not in " + list.name() + "; see: lanner directory list show");
            }
            return List.of(without(list, present));
        } else if (present != null) {
            return List.of();
        }
        Address address = Address.parse(set.member());
        String member = address instanceof Address.DistributionList ? address.toString() : checkQueue(address);
        if (list.members().size() >= MEMBERS
                || list.members().stream().mapToInt(String::length).sum() > MEMBERS_CHARS) {
            throw Caps.reached(list.members().size(), "members of one list", "make more lists, and add those to it");
        }
        return List.of(new DistributionList(
                list.id(),
                list.name(),
                Stream.concat(list.members().stream(), Stream.of(member)).toList()));
    }

    /** Refuses an address that is not one queue to send to, the same for every machine. */
    static String checkQueue(Address address) {
        boolean fit = address instanceof Address.Named named
                ? named.subqueue() == null
                        && !named.journal()
                        && !named.machine().isLoopback()
                : address instanceof Address.PublicId id
                        ? !id.journal()
                        : address instanceof Address.PrivateId numbered && !numbered.journal();
        if (!fit) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    "nothing can be sent to " + address + "; name a queue, such as store-7/private$/orders");
        }
        return address.toString();
    }

    private static DistributionList without(DistributionList list, String member) {
        return new DistributionList(
                list.id(),
                list.name(),
                list.members().stream().filter(each -> !each.equals(member)).toList());
    }

    private DistributionList existing(String name) {
        return Mailshots.named(context.listings(), nameOf(name), ErrorCode.NOT_FOUND);
    }

    /** With or without the prefix of its address. */
    private static String nameOf(String typed) {
        boolean prefixed = typed.regionMatches(true, 0, "List:", 0, "List:".length());
        return ((Address.NamedList) Address.parse(prefixed ? typed : "List:" + typed)).name();
    }
}
