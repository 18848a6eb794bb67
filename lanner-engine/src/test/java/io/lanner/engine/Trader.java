package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A program on one machine of a fleet. It sends to other machines, and receives from its own and theirs. */
final class Trader {
    final Site site;
    private final Fleet fleet;
    private final Random random;
    private final Consignments model;
    private final SimulatedClient client;
    private boolean receiving;

    Trader(Fleet fleet, Site site, Consignments model) {
        this.fleet = fleet;
        this.random = fleet.random;
        this.site = site;
        this.model = model;
        this.client = new SimulatedClient(site.machine);
    }

    boolean isIdle() {
        return client.unanswered() == 0;
    }

    void quit() {
        client.goAway();
    }

    void send(List<String> paths, boolean large) {
        boolean together = random.nextBoolean();
        boolean express = !together && !large && random.nextInt(10) == 0;
        int count = express ? 1 : 1 + random.nextInt(5);
        String path = paths.get(random.nextInt(paths.size()));
        int priority = random.nextBoolean() ? 3 : random.nextInt(8);
        List<Operation.Send> sends = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            path = random.nextInt(6) == 0 ? paths.get(random.nextInt(paths.size())) : path;
            priority = random.nextInt(8) == 0 ? random.nextInt(8) : priority;
            int bytes = large && i == 0
                    ? Limits.INLINE_BODY_BYTES + 1 + random.nextInt(2) * (Protocol.BODY_PART_BYTES - 1)
                    : random.nextInt(200);
            path = bytes > 200 ? path.replace("/small", "/orders") : path;
            if (bytes > 200) {
                Samples.upload(client, fleet.lastId + 1, bytes);
            }
            sends.add(Samples.send(path, ++fleet.lastId, priority, express, bytes));
        }
        Consignments.Commit commit = model.onSending(this, sends, together);
        client.submit(together ? Samples.transaction(sends) : Samples.commit(sends), reply -> {
                    commit.done = reply instanceof Reply.Done;
                    commit.refused = !commit.done && !reply.equals(SimulatedClient.UNKNOWN);
                })
                .express = express;
    }

    void receive(String path) {
        if (receiving) {
            return;
        }
        receiving = true;
        client.submit(
                new Request.Read(
                        path, Request.Read.Mode.RECEIVE, Selector.FRONT, 1 + random.nextInt(6), random.nextInt(50), 0),
                reply -> {
                    if (reply instanceof Reply.Messages messages
                            && !messages.deliveries().isEmpty()) {
                        messages.deliveries().forEach(delivery -> model.onSeen(path, delivery));
                        site.machine.scheduler.outside.schedule(() -> finish(messages), random.nextInt(5_000_000));
                    } else {
                        receiving = false;
                    }
                });
    }

    boolean isReceiving() {
        return receiving;
    }

    private void finish(Reply.Messages messages) {
        boolean commits = random.nextInt(4) > 0;
        client.submit(
                commits
                        ? Samples.transaction(Samples.removals(messages))
                        : new Request.Abort(0, Samples.removals(messages), true),
                reply -> {
                    if (commits && reply instanceof Reply.Done) {
                        messages.deliveries().forEach(model::onReceived);
                        if (Borrowing.isRemote(messages.queue())) {
                            fleet.coverage.count(Coverage.Event.REMOTE_RECEIVE);
                        }
                    }
                    receiving = false;
                });
    }
}
