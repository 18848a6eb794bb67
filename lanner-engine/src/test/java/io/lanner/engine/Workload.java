package io.lanner.engine;

import static io.lanner.engine.Ledger.require;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Read.Mode;
import io.lanner.core.wire.Selector;
import io.lanner.engine.Coverage.Event;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/** One program that does whatever the dice say, many calls at a time, over a connection that it keeps losing. */
final class Workload {
    private static final String PLAIN = "plain";
    private static final String TRANSACTIONAL = "transactional";
    private static final String LIMITED = "limited";

    /** Transactional, so that the model can tell exactly how many its purges took. */
    private static final String PURGED = "purged";

    private static final String DELETED = "deleted";

    /** Seldom read, so that its messages grow cold and pin segments. */
    private static final String BACKLOG = "backlog";

    private static final String SUBQUEUE = "poison";
    private static final List<String> BUSY = List.of(PLAIN, PLAIN, TRANSACTIONAL, LIMITED, PURGED, DELETED);
    private static final int WINDOW = 12;
    private static final long SECOND_NS = 1_000_000_000;

    static final long QUOTA_BYTES = 1500;
    static final List<String> QUEUES = List.of(PLAIN, TRANSACTIONAL, LIMITED, PURGED, DELETED, BACKLOG);

    /** What one run's programs have in common. Runs differ, since express traffic keeps syncs off the engine's thread. */
    static final class Mix {
        boolean express;
        int largeBodiesLeft;
        int actionsLeft;
        boolean diskWasFilled;
    }

    private record Held(String path, Reply.Messages messages) {}

    final SimulatedClient client;
    private final SimulatedMachine machine;
    private final Random random;
    private final Mix mix;
    private final List<Held> held = new ArrayList<>();
    private long lastTransaction;

    Workload(SimulatedMachine machine, Mix mix) {
        this.machine = machine;
        this.random = machine.random;
        this.mix = mix;
        this.client = new SimulatedClient(machine);
        machine.scheduler.outside.execute(this::step);
    }

    static Request creation(String queue) {
        QueueOptions options = QueueOptions.defaults().withTransactional(isTransactional(queue));
        return new Request.CreateQueue(queue, queue.equals(LIMITED) ? options.withQuota(QUOTA_BYTES) : options, true);
    }

    static List<String> queuesAndSubqueues() {
        List<String> paths = new ArrayList<>(QUEUES);
        QUEUES.forEach(queue -> paths.add(queue + ";" + SUBQUEUE));
        return paths;
    }

    static boolean mayBeMissing(String path) {
        return path.startsWith(DELETED);
    }

    private static boolean isTransactional(String queue) {
        return queue.equals(TRANSACTIONAL) || queue.equals(PURGED);
    }

    private void step() {
        if (mix.actionsLeft <= 0) {
            return;
        }
        for (int burst = 1 + random.nextInt(3); burst > 0 && client.unanswered() < WINDOW; burst--) {
            mix.actionsLeft--;
            act();
        }
        // Rests end on the second, so that programs wake together, and the engine's idle work gets its turn.
        long restNs = SECOND_NS - machine.scheduler.elapsedNs() % SECOND_NS;
        machine.scheduler.outside.schedule(this::step, oneIn(25) ? restNs : random.nextInt(2_000_000));
    }

    private void act() {
        int dice = random.nextInt(100);
        if (!held.isEmpty() && random.nextInt(4) < held.size()) {
            settle(held.remove(random.nextInt(held.size())));
        } else if (dice < 35) {
            sendOne();
        } else if (dice < 50) {
            commit(sends(1 + random.nextInt(5)), false);
        } else if (dice < 54) {
            sendWithKey();
        } else if (dice < 82) {
            receive();
        } else if (dice < 89) {
            peek();
        } else if (dice < 91) {
            submit(new Request.PurgeQueue(PURGED), Set.of(), reply -> {});
        } else if (dice < 93) {
            submit(
                    oneIn(2) ? new Request.DeleteQueue(DELETED) : new Request.PurgeQueue(DELETED),
                    excuses(DELETED),
                    reply -> {});
        } else if (dice < 97) {
            submit(creation(DELETED), Set.of(), reply -> {});
        } else {
            loseConnection();
        }
    }

    private void sendOne() {
        String queue = oneIn(3) ? BACKLOG : pick(BUSY);
        int id = machine.ledger.newMessageId();
        boolean express = mix.express && !isTransactional(queue) && oneIn(3);
        int bytes = bodyBytes();
        boolean large = mix.largeBodiesLeft > 0 && oneIn(15);
        if (large) {
            mix.largeBodiesLeft--;
            bytes = Limits.INLINE_BODY_BYTES + (oneIn(4) ? Protocol.BODY_PART_BYTES : 1 + bytes);
            Samples.upload(client, id, bytes);
        }
        commit(List.of(Samples.send(queue, id, priority(), express, bytes)), large);
    }

    private void sendWithKey() {
        List<Operation> operations = sends(1);
        operations.add(new Operation.Advance(PLAIN, "key " + random.nextInt(30), 0, new Mark(1, 0, 0, 0)));
        commit(operations, false);
    }

    private List<Operation> sends(int count) {
        List<Operation> sends = new ArrayList<>();
        while (sends.size() < count) {
            String queue = oneIn(5) ? BACKLOG : pick(BUSY);
            sends.add(Samples.send(queue, machine.ledger.newMessageId(), priority(), false, bodyBytes()));
        }
        return sends;
    }

    /** Now and then stages the front of it first, and may then think better of it. */
    private void commit(List<Operation> operations, boolean needsConnection) {
        long transaction = ++lastTransaction;
        int staged = 0;
        while (staged < operations.size() && operations.size() > 1 && oneIn(3)) {
            int end = staged + 1 + random.nextInt(operations.size() - staged);
            client.tell(new Request.Stage(transaction, operations.subList(staged, end)));
            staged = end;
        }
        List<Operation> rest = operations.subList(staged, operations.size());
        Request request = staged > 0 && oneIn(5)
                ? new Request.Abort(
                        transaction,
                        rest.stream()
                                .filter(each -> !(each instanceof Operation.Send))
                                .toList(),
                        true)
                : new Request.Commit(transaction, staged, true, rest);
        Set<ErrorCode> excuses = excuses(operations);
        if (staged > 0 || needsConnection) {
            excuses.add(ErrorCode.TRANSACTION_ABORTED);
        }
        if (staged > 0 && oneIn(2)) {
            // Leaves time for a checkpoint or a compaction to meet the uncommitted records.
            submit(new Request.GetStatus(), Set.of(), reply -> submit(request, excuses, last -> {}));
        } else {
            submit(request, excuses, reply -> {});
        }
    }

    private void receive() {
        String path = readablePath();
        Request read = new Request.Read(
                path, Mode.RECEIVE, Selector.FRONT, 1 + random.nextInt(8), oneIn(2) ? 0 : random.nextInt(30), 0);
        Call call = submit(read, excuses(path), reply -> hold(path, reply));
        if (oneIn(10)) {
            client.cancel(call);
        }
    }

    private void peek() {
        String path = oneIn(3) ? BACKLOG : readablePath();
        submit(Samples.peek(path, 0, 1 + random.nextInt(20)), excuses(path), reply -> {
            if (reply instanceof Reply.Messages seen && !seen.deliveries().isEmpty() && oneIn(2)) {
                Delivery wanted = pick(seen.deliveries());
                Selector selector = oneIn(2)
                        ? new Selector.Among(List.of(wanted.lookupId()))
                        : new Selector.Id(Envelope.decode(wanted.message()).id());
                Request exact = new Request.Read(path, Mode.RECEIVE, selector, 1, 0, 0);
                submit(exact, excuses(path), locked -> hold(path, locked));
            }
        });
    }

    private void hold(String path, Reply reply) {
        if (reply instanceof Reply.Messages messages && !messages.deliveries().isEmpty()) {
            Samples.bodyReads(messages).forEach(read -> submit(read, Set.of(ErrorCode.MESSAGE_NOT_FOUND), part -> {}));
            held.add(new Held(path, messages));
        }
    }

    private void settle(Held batch) {
        List<Operation> removals = Samples.removals(batch.messages());
        int dice = random.nextInt(10);
        if (dice < 2) {
            submit(new Request.Abort(0, removals, !oneIn(4)), Set.of(), reply -> {});
        } else if (dice < 5 && !batch.messages().transactional()) {
            submit(new Request.Acknowledge(removals), Set.of(), reply -> {});
        } else {
            if (dice == 5 && !batch.path().endsWith(SUBQUEUE)) {
                Operation.Remove first = (Operation.Remove) removals.get(0);
                removals.add(1, new Operation.Dispose(first.queue(), first.lookupId(), Disposal.moveTo(SUBQUEUE)));
            }
            removals.addAll(sends(dice < 8 ? 0 : 2));
            commit(removals, true);
        }
    }

    /** The engine may hear of it at once, or go on reading the old connection for a while. */
    private void loseConnection() {
        Wire old = client.abandonConnection();
        if (old != null) {
            old.setDelayed(oneIn(2));
            machine.scheduler.outside.schedule(() -> old.setDelayed(false), random.nextInt(8_000_000));
            machine.scheduler.outside.schedule(old::reset, oneIn(3) ? 0 : random.nextInt(10_000_000));
        }
    }

    /** Any refusal but the listed ones fails the run. */
    private Call submit(Request request, Set<ErrorCode> excuses, Consumer<Reply> then) {
        return client.submit(request, reply -> {
            if (reply instanceof Reply.Failed failed && !reply.equals(SimulatedClient.UNKNOWN)) {
                boolean full = failed.code() == ErrorCode.DISK_FULL;
                require(excuses.contains(failed.code()) && (!full || mix.diskWasFilled), () -> "refused: " + failed);
                if (full || failed.code() == ErrorCode.QUEUE_QUOTA_EXCEEDED) {
                    machine.coverage.count(full ? Event.REFUSED_FOR_DISK : Event.REFUSED_FOR_QUOTA);
                }
            }
            then.accept(reply);
        });
    }

    private static Set<ErrorCode> excuses(List<Operation> operations) {
        Set<ErrorCode> excuses = EnumSet.noneOf(ErrorCode.class);
        for (Operation operation : operations) {
            if (operation instanceof Operation.Send send) {
                excuses.addAll(excuses(send.path()));
                excuses.add(ErrorCode.DISK_FULL);
            } else if (operation instanceof Operation.Dispose) {
                excuses.addAll(List.of(ErrorCode.QUEUE_DELETED, ErrorCode.DISK_FULL));
            } else if (operation instanceof Operation.Remove) {
                excuses.add(ErrorCode.QUEUE_DELETED); // A subqueue goes too, once another has emptied it.
            }
        }
        return excuses;
    }

    private static Set<ErrorCode> excuses(String path) {
        if (mayBeMissing(path)) {
            return Set.of(ErrorCode.QUEUE_NOT_FOUND, ErrorCode.QUEUE_DELETED);
        }
        return path.equals(LIMITED) ? Set.of(ErrorCode.QUEUE_QUOTA_EXCEEDED) : Set.of();
    }

    private String readablePath() {
        return (oneIn(40) ? BACKLOG : pick(BUSY)) + (oneIn(8) ? ";" + SUBQUEUE : "");
    }

    private int bodyBytes() {
        return random.nextInt(machine.geometry.segmentBytes() / (oneIn(10) ? 3 : 20));
    }

    private int priority() {
        return oneIn(2) ? 3 : random.nextInt(8);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }
}
