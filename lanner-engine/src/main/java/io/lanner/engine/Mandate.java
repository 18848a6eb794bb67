package io.lanner.engine;

import io.lanner.core.ReplicaInfo;
import io.lanner.store.Replication;
import java.util.List;

/** What the leading replica gives its engine. It holds for one run, and no call may block. */
public interface Mandate extends Replication {
    /** Why an engine stops whose mandate has ended. */
    String DEPOSED = "this replica no longer leads";

    /** Runs the task, on any thread, once no further batch will be agreed. */
    void whenEnded(Runnable task);

    /** All of them, this one included, in a steady order. */
    List<ReplicaInfo> replicas();

    /**
     * Has the engine stopped soon, and that replica lead, or with an empty address any that is fit to. Returns the address.
     *
     * @throws io.lanner.core.MessageQueueException if it is unknown or unfit
     */
    String giveWayTo(String replica);

    default List<String> clientAddresses() {
        return replicas().stream()
                .map(ReplicaInfo::clientAddress)
                .filter(address -> !address.isEmpty())
                .toList();
    }
}
