package io.lanner.engine;

import static io.lanner.engine.Ledger.require;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Peeks through every queue while no other client is connected, and holds what it finds against the model. */
final class Audit {
    private final SimulatedClient client;
    private final Set<Integer> found = new HashSet<>();
    private final boolean queuesExist;

    private Audit(SimulatedMachine machine, boolean queuesExist) {
        this.client = new SimulatedClient(machine);
        this.queuesExist = queuesExist;
    }

    /** Ends early, with no verdict, if the process does. */
    static void run(SimulatedMachine machine, boolean queuesExist) {
        Audit audit = new Audit(machine, queuesExist);
        Workload.queuesAndSubqueues().forEach(path -> audit.browse(path, 0));
        audit.client.submit(new Request.ListQueues(".", ""), Audit::checkQuotas);
        if (machine.runUntil(() -> audit.client.unanswered() == 0)) {
            machine.ledger.checkNothingVanished(audit.found);
        }
        audit.client.close();
    }

    private void browse(String path, long from) {
        client.submit(Samples.peek(path, from, 50), reply -> {
            if (reply instanceof Reply.Failed failed) {
                boolean mayBeMissing = !queuesExist || Workload.mayBeMissing(path);
                require(mayBeMissing && failed.code() == ErrorCode.QUEUE_NOT_FOUND, failed::message);
                return;
            }
            Reply.Messages page = (Reply.Messages) reply;
            List<Delivery> deliveries = page.deliveries();
            if (!deliveries.isEmpty()) {
                found.addAll(Samples.ids(page));
                browse(path, deliveries.get(deliveries.size() - 1).lookupId() + 1);
            }
        });
    }

    private static void checkQuotas(Reply reply) {
        ((Reply.Queues) reply)
                .queues()
                .forEach(queue -> require(queue.bytes() <= queue.quota(), () -> "over its quota: " + queue));
    }
}
