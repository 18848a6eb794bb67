package io.lanner;

import io.lanner.core.address.Address;
import io.lanner.core.address.Relocation;
import io.lanner.core.directory.DirectoryStatus;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * The enterprise's directory. Every member has a copy, so a look-up needs no network. A change needs a majority of the
 * controllers, and an administrator of a controller or of the enterprise; it returns when this machine's copy has it.
 */
public final class Directory {
    /** A queue's machine, and its path as that one writes it. */
    record Whereabouts(String machine, String pathThere) {}

    private final QueueManager manager;

    Directory(QueueManager manager) {
        this.manager = manager;
    }

    /** The public queues that fit, sorted by path. */
    public List<PublicQueueInfo> find(QueueCriteria criteria) {
        List<PublicQueueInfo> all = new ArrayList<>();
        for (UUID after = new UUID(0, 0); ; after = all.get(all.size() - 1).id()) {
            Request request = new DirectoryRequest.FindQueues(criteria, after);
            if (!all.addAll(
                    manager.session.call(request, DirectoryReply.Queues.class).queues())) {
                all.sort(Comparator.comparing(PublicQueueInfo::machine, String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(PublicQueueInfo::name, String.CASE_INSENSITIVE_ORDER));
                return all;
            }
        }
    }

    public DirectoryStatus status() {
        return manager.session
                .call(new DirectoryRequest.GetStatus(), DirectoryReply.Status.class)
                .status();
    }

    public DistributionLists lists() {
        return new DistributionLists(manager);
    }

    public Sites sites() {
        return new Sites(manager);
    }

    public Controllers controllers() {
        return new Controllers(manager);
    }

    /**
     * Starts to move a public queue to another member, with its messages, id, settings and rights. Senders go on, and every address
     * of the queue stays good. It takes an administrator of both machines, which have to be reachable. The move then goes on by
     * itself, through restarts, and is over when {@link #find} names the new machine.
     *
     * @return the queue's id
     */
    public UUID move(String address, String machine) {
        Whereabouts place = locate(manager.queue(address).path());
        try (QueueManager source = manager.on(place.machine());
                QueueManager target = manager.on(machine)) {
            String name = target.status().name();
            DirectoryReply.Particulars queue = source.session.call(
                    new DirectoryRequest.PlanMove(place.pathThere(), name), DirectoryReply.Particulars.class);
            target.session.call(new DirectoryRequest.ExpectQueue(queue), Reply.Done.class);
            source.session.call(new DirectoryRequest.HandOver(place.pathThere(), name), Reply.Done.class);
            return queue.queue().id();
        }
    }

    Whereabouts locate(String path) {
        String located = manager.session
                .call(new DirectoryRequest.Locate(path), Reply.Text.class)
                .text();
        Address address = Address.parse(located);
        String machine = address instanceof Address.PrivateId id
                ? id.machine().toString()
                : Objects.requireNonNull(Relocation.machineOf(address)).toString();
        return new Whereabouts(machine, Relocation.asLocal(located));
    }
}
