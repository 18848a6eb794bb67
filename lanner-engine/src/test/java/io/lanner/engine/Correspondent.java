package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** A program that sends messages with every kind of term, and receives, rejects, moves and purges them. */
final class Correspondent {
    final Site site;

    private final FateSimulation simulation;
    private final Fleet fleet;
    private final Random random;
    private final SimulatedClient client;
    private boolean receiving;
    private int undecided;

    Correspondent(FateSimulation simulation, Site site) {
        this.simulation = simulation;
        this.fleet = simulation.fleet;
        this.random = fleet.random;
        this.site = site;
        this.client = new SimulatedClient(site.machine);
    }

    boolean isIdle() {
        return client.unanswered() == 0 && !receiving && undecided == 0;
    }

    void send(boolean large) {
        Letter.Posting posting = new Letter.Posting();
        posting.together = random.nextBoolean();
        posting.issuedMs = simulation.nowMs();
        Site to = fleet.pick(fleet.sites);
        String queue = !to.equals(site) && random.nextInt(10) == 0 ? "missing" : fleet.pick(FateSimulation.QUEUES);
        List<Operation> sends = new ArrayList<>();
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            int bytes = large && sends.isEmpty() && !queue.equals("small")
                    ? Limits.INLINE_BODY_BYTES + 1
                    : random.nextInt(100);
            int id = ++fleet.lastId;
            if (bytes > 100) {
                Samples.upload(client, id, bytes);
            }
            String second = random.nextInt(8) == 0 && !queue.equals("plain") ? "plain" : null;
            String path = second == null
                    ? to.path(queue)
                    : new Address.Multiple(List.of(Address.parse(to.path(queue)), Address.parse(site.path(second))))
                            .toString();
            Operation.Send send = Samples.send(
                    path,
                    id,
                    random.nextInt(4) == 0 ? random.nextInt(8) : 3,
                    false,
                    terms(),
                    Samples.properties("./private$/admin", "group " + id % 5),
                    bytes);
            simulation.add(new Letter(posting, site, to, queue, Envelope.decode(send.message())));
            if (second != null) {
                simulation.add(new Letter(posting, site, site, second, Envelope.decode(send.message())));
            }
            sends.add(send);
        }
        commit(sends, posting.together, done -> {
            posting.done = done;
            posting.answeredMs = simulation.nowMs();
        });
    }

    private Terms terms() {
        return new Terms(
                random.nextBoolean() ? 15 : random.nextInt(16),
                random.nextInt(3) == 0,
                fleet.pick(List.of(Terms.DeadLetters.values())),
                random.nextInt(3) == 0 ? time() : Terms.NEVER,
                random.nextInt(3) == 0 ? time() : Terms.NEVER,
                random.nextInt(5) == 0 ? time() : 0,
                null,
                random.nextInt(4) == 0 ? Protection.SIGNED : Protection.NONE,
                false);
    }

    private long time() {
        return random.nextInt(1 << random.nextInt(FateSimulation.TIME_BITS + 1));
    }

    void purge() {
        String queue = fleet.pick(FateSimulation.QUEUES);

        client.submit(
                new Request.PurgeQueue(queue + fleet.pick(List.of("", "", ";retry", ";" + Address.SCHEDULED))),
                reply -> simulation.onPurged(site, queue));
    }

    void receive() {
        if (receiving) {
            return;
        }
        receiving = true;
        Site at = random.nextInt(4) == 0 ? fleet.pick(fleet.sites) : site;
        String queue = fleet.pick(FateSimulation.QUEUES);
        boolean retry = random.nextInt(5) == 0;
        Selector selector = fleet.pick(List.of(
                Selector.FRONT,
                Selector.FRONT,
                new Selector.UpTo(LookupIds.BEYOND),
                new Selector.Correlated("group " + random.nextInt(5)),
                new Selector.Id(Samples.id(random.nextInt(fleet.lastId + 2)))));
        long askedMs = simulation.nowMs();
        client.submit(
                new Request.Read(
                        at.path(queue) + (retry ? ";retry" : ""),
                        Request.Read.Mode.RECEIVE,
                        selector,
                        1 + random.nextInt(4),
                        random.nextInt(50),
                        0),
                reply -> {
                    if (reply instanceof Reply.Messages messages
                            && !messages.deliveries().isEmpty()) {
                        for (Delivery delivery : messages.deliveries()) {
                            Letter letter = simulation.onSeen(at, queue, delivery, askedMs);
                            letter.require(
                                    !(selector instanceof Selector.Keyed key) || key.matches(letter.envelope),
                                    "it does not have the key " + selector);
                        }
                        site.machine.scheduler.outside.schedule(
                                () -> finish(at, queue, retry, messages), 1000L << random.nextInt(20));
                    } else {
                        receiving = false;
                    }
                });
    }

    private void finish(Site at, String queue, boolean retry, Reply.Messages messages) {
        List<Operation> operations = Samples.removals(messages);
        if (random.nextInt(4) == 0) {
            client.submit(new Request.Abort(0, operations, true), reply -> receiving = false);
            return;
        }
        List<Runnable> effects = new ArrayList<>();
        for (Delivery delivery : messages.deliveries()) {
            Letter letter = simulation.identify(at.path(queue), delivery);
            Disposal disposal = fleet.pick(
                    List.of(Disposal.REMOVE, Disposal.REMOVE, Disposal.REJECT, Disposal.moveTo(retry ? "" : "retry")));
            operations.add(new Operation.Dispose(messages.queue(), delivery.lookupId(), disposal));
            effects.add(
                    switch (disposal.kind()) {
                        case REMOVE -> () -> letter.received++;
                        case REJECT -> () -> letter.rejected++;
                        default -> () -> letter.moves++;
                    });
        }
        commit(operations, true, done -> {
            if (done) {
                effects.forEach(Runnable::run);
            }
            receiving = false;
        });
    }

    /** One transaction in three is prepared first, and sits so for a while. Its second phase may not fail. */
    private void commit(List<Operation> operations, boolean together, Consumer<Boolean> then) {
        Request.Commit commit = together ? Samples.transaction(operations) : Samples.commit(operations);
        if (!together || random.nextInt(3) > 0) {
            client.submit(commit, reply -> then.accept(reply instanceof Reply.Done));
            return;
        }
        String xid = Long.toString(random.nextLong());
        boolean commits = random.nextInt(4) > 0;
        Runnable decide = () -> client.submit(
                new Request.Decide(xid, commits ? Request.Decide.Decision.COMMIT : Request.Decide.Decision.ROLLBACK),
                reply -> {
                    Ledger.require(
                            reply instanceof Reply.Done, () -> "a prepared transaction could not be ended: " + reply);
                    fleet.coverage.count(Coverage.Event.PREPARED);
                    undecided--;
                    then.accept(commits);
                });
        client.submit(new Request.Prepare(xid, commit), reply -> {
            if (reply instanceof Reply.Done) {
                undecided++;
                site.machine.scheduler.outside.schedule(decide, 1000L << random.nextInt(24));
            } else {
                then.accept(false);
            }
        });
    }
}
