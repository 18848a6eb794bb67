package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.engine.Coverage.Event;
import io.lanner.engine.Fate.Exit;
import io.lanner.engine.Fate.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The model. It knows nothing of the engine but the frames, and fails at the first reply that breaks a promise.
 *
 * <p>A message keeps its lookup id for life. So one that shows up under a second was either applied twice, or was
 * delivered, taken back by a crash and sent again.
 */
final class Ledger {
    private record Transaction(SimulatedClient client, long handle) {}

    private final Coverage coverage;
    private final Order order = new Order();
    private final Map<Integer, Fate> byId = new LinkedHashMap<>();
    private final Map<Long, Fate> byLookupId = new HashMap<>();
    private final Map<Transaction, List<Operation>> staged = new HashMap<>();
    private final Map<String, List<Call>> purges = new LinkedHashMap<>();
    private final Map<String, List<Call>> deletions = new HashMap<>();
    private final Map<String, List<Call>> usesOfKeys = new LinkedHashMap<>();
    private long now;
    private long processEndedAt;
    private int lastId;
    private boolean damageExpected;
    private boolean aside;

    Ledger(Coverage coverage) {
        this.coverage = coverage;
    }

    static void require(boolean promise, Supplier<String> breach) {
        if (!promise) {
            throw new AssertionError(breach.get());
        }
    }

    int newMessageId() {
        return ++lastId;
    }

    /** For a machine of a fleet, whose messages only the fleet's own ledger can follow. */
    void standAside() {
        aside = true;
    }

    void expectDamage() {
        damageExpected = true;
    }

    void onProcessEnded() {
        processEndedAt = ++now;
    }

    void onNotice(SimulatedClient client, Request.Notice notice) {
        if (!aside && notice instanceof Request.Stage stage) {
            staged.computeIfAbsent(new Transaction(client, stage.transaction()), key -> new ArrayList<>())
                    .addAll(stage.operations());
        }
    }

    void onIssued(Call call) {
        call.issuedAt = ++now;
        if (aside) {
            return;
        }
        if (call.request instanceof Request.Commit commit) {
            List<Operation> operations = withStaged(call, commit.transaction(), commit.operations());
            for (int i = 0; i < operations.size(); i++) {
                boolean moves = i + 1 < operations.size() && operations.get(i + 1) instanceof Operation.Dispose;
                if (!moves) {
                    note(call, operations.get(i), i, operations.size() == 1);
                }
            }
        } else if (call.request instanceof Request.Acknowledge acknowledge) {
            acknowledge.removals().forEach(removal -> note(call, removal, 0, false));
        } else if (call.request instanceof Request.Abort abort) {
            for (Operation operation : withStaged(call, abort.transaction(), abort.removals())) {
                if (operation instanceof Operation.Remove remove) {
                    byLookupId.get(remove.lookupId()).returnedUnseen |= !abort.seen();
                }
            }
        } else if (call.request instanceof Request.PurgeQueue purge) {
            add(purges, purge.path(), call);
        } else if (call.request instanceof Request.DeleteQueue delete) {
            add(deletions, delete.path(), call);
        }
    }

    void onReply(Call call, Reply reply, Wire wire) {
        if (aside) {
            return;
        }
        now++;
        if (call.reply == null) {
            call.reply = reply instanceof Reply.Messages || reply instanceof Reply.BodyPart ? Reply.DONE : reply;
            call.answeredAt = now;
        } else if (call.request instanceof Request.Command) {
            coverage.count(Event.REPEATED_REPLY);
            require(reply.equals(call.reply), () -> "a repeat of " + call + " was answered with " + reply);
        }
        if (reply instanceof Reply.Messages messages) {
            onMessages(call, (Request.Read) call.request, messages, wire);
        } else if (reply instanceof Reply.BodyPart part) {
            Request.ReadBody read = (Request.ReadBody) call.request;
            Fate fate = byLookupId.get(read.lookupId());
            require(Samples.isPartOf(fate.envelope, read.part(), part.part()), () -> "wrong body for " + fate);
        } else if (reply instanceof Reply.Marked) {
            coverage.count(Event.KEY_FOUND_USED);
        } else if (reply instanceof Reply.Failed failed) {
            require(damageExpected || failed.code() != ErrorCode.DATA_DAMAGED, failed::message);
        }
    }

    /** Takes the ids found in all queues at a time when nothing was locked, and no client was connected. */
    void checkNothingVanished(Set<Integer> found) {
        for (Fate fate : byId.values()) {
            boolean excused = fate.mayBeReceived() || mayHaveMet(purges, fate) || mayHaveMet(deletions, fate);
            require(found.contains(fate.id()) || excused || !mustLast(fate), () -> "lost: " + fate);
        }
    }

    /** For when every call has its answer and every queue has been drained. */
    void checkAllAccountedFor() {
        checkNothingVanished(Set.of());
        byId.values().forEach(Ledger::checkOutcomes);
        purges.forEach(this::checkPurgedCount);
        usesOfKeys.forEach((key, uses) -> {
            long applied = uses.stream().filter(Call::isDone).count();
            boolean foundUsed = uses.stream().anyMatch(use -> use.reply instanceof Reply.Marked);
            require(foundUsed ? applied == 1 : applied <= 1, () -> "the key " + key + " is not used once: " + uses);
        });
    }

    private List<Operation> withStaged(Call call, long transaction, List<Operation> rest) {
        List<Operation> earlier = staged.remove(new Transaction(call.client, transaction));
        List<Operation> operations = earlier == null ? new ArrayList<>() : earlier;
        operations.addAll(rest);
        return operations;
    }

    private void note(Call call, Operation operation, int position, boolean alone) {
        if (operation instanceof Operation.Send send) {
            Fate fate = new Fate(send.path(), Envelope.decode(send.message()), call, position);
            call.express = alone && fate.envelope.express();
            byId.put(fate.id(), fate);
            order.onSent(fate);
        } else if (operation instanceof Operation.Remove remove) {
            noteExit(call, remove.queue(), remove.lookupId(), false);
        } else if (operation instanceof Operation.Dispose move) {
            noteExit(call, move.queue(), move.lookupId(), true);
        } else if (operation instanceof Operation.Advance advance) {
            add(usesOfKeys, advance.path() + " " + advance.key(), call);
        }
    }

    private void noteExit(Call call, int queue, long lookupId, boolean moves) {
        Fate fate = byLookupId.get(lookupId);
        boolean holdsLock = fate.handOuts == 1 && call.client.isConnectedBy(fate.lastHolder);
        Place from = queue == fate.queueNumber ? Place.QUEUE : Place.SUBQUEUE;
        fate.exits.add(new Exit(call, from, moves, call.request instanceof Request.Commit || holdsLock));
    }

    private void onMessages(Call call, Request.Read read, Reply.Messages messages, Wire wire) {
        String queue = read.path().split(";", -1)[0];
        Place place = queue.equals(read.path()) ? Place.QUEUE : Place.SUBQUEUE;
        require(messages.deliveries().size() <= read.max(), () -> "more than asked for: " + read);
        List<Fate> fates = new ArrayList<>();
        for (Delivery delivery : messages.deliveries()) {
            Fate fate = identify(delivery, queue);
            checkMayBeIn(place, fate, call.issuedAt);
            if (fate.shownIn.isEmpty()) {
                order.onFirstSight(fate, messages.transactional());
            }
            fate.shownIn.add(place);
            fate.queueNumber = place == Place.QUEUE ? messages.queue() : fate.queueNumber;
            if (read.mode() != Request.Read.Mode.PEEK) {
                onHandedOut(fate, place, delivery.earlierDeliveries() > 0, call, wire);
            }
            fates.add(fate);
        }
        Order.checkSorted(fates);
        boolean fromFront = read.mode().locks() && read.selector().equals(Selector.FRONT) && !call.cancelled;
        if (fromFront && place == Place.QUEUE && call.issuedAt > processEndedAt) {
            order.onReceived(queue, messages.transactional(), fates, call.issuedAt, now);
        }
    }

    private Fate identify(Delivery delivery, String queue) {
        Envelope envelope = Envelope.decode(delivery.message());
        Fate fate = byId.get(envelope.id().counter());
        require(fate != null, () -> "nobody committed " + envelope.id());
        require(fate.queue.equals(queue), () -> "found in " + queue + ": " + fate);
        require(Samples.equal(delivery.message(), fate.envelope.encode()), () -> "altered: " + fate);
        require(
                fate.shownIn.isEmpty() || fate.lookupId == delivery.lookupId(),
                () -> "applied twice, or taken back after its delivery: " + fate);
        fate.lookupId = delivery.lookupId();
        Fate other = byLookupId.put(fate.lookupId, fate);
        require(other == null || other.equals(fate), () -> "one lookup id for " + other + " and " + fate);
        return fate;
    }

    private void checkMayBeIn(Place place, Fate fate, long askedAt) {
        require(!fate.hadLeft(place, askedAt), () -> "back after its receive was committed: " + fate);
        require(place == Place.QUEUE || fate.mayHaveMoved(), () -> "moved by nobody: " + fate);
        for (Call delete : deletions.getOrDefault(fate.queue, List.of())) {
            boolean destroyed = delete.isDone() && fate.send.answeredAt < delete.issuedAt;
            require(!destroyed || askedAt < delete.answeredAt, () -> "outlived its queue: " + fate);
        }
        checkOutcomes(fate);
    }

    private void onHandedOut(Fate fate, Place place, boolean marked, Call call, Wire wire) {
        boolean repeat = !fate.handedOutIn.add(place);
        if (repeat) {
            coverage.count(Event.REDELIVERY);
        }
        if (!marked && !fate.returnedUnseen) {
            require(!repeat, () -> "repeated and not marked so: " + fate);
            // Had it been locked when it was passed over, it would be marked now, unless a crash undid that.
            boolean passedOver = fate.passedOverAt > processEndedAt && fate.passedOverAt < call.issuedAt;
            require(place == Place.SUBQUEUE || !passedOver, () -> "a receive passed over " + fate);
        }
        fate.handOuts++;
        fate.lastHolder = wire;
    }

    private static void checkOutcomes(Fate fate) {
        require(fate.shownIn.isEmpty() || !fate.send.isRefused(), () -> "delivered, though refused: " + fate);
        require(!fate.shownIn.contains(Place.SUBQUEUE) || fate.mayHaveMoved(), () -> "moved, though refused: " + fate);
        for (Place place : Place.values()) {
            long exits = fate.exits.stream()
                    .filter(exit -> exit.from() == place && exit.isCertain())
                    .count();
            require(exits <= 1, () -> "received twice: " + fate);
        }
    }

    /** Exact for a queue without express messages and lazy acknowledgements. */
    private void checkPurgedCount(String queue, List<Call> calls) {
        if (deletions.containsKey(queue)) {
            return;
        }
        long purged = calls.stream()
                .mapToLong(call -> call.reply instanceof Reply.Count count ? count.count() : 0)
                .sum();
        Collection<Fate> sent = byId.values().stream()
                .filter(fate -> fate.queue.equals(queue) && !fate.send.isRefused() && !fate.wasReceived())
                .toList();
        long missing = sent.stream()
                .filter(fate -> mustLast(fate) && !fate.mayBeReceived())
                .count();
        require(
                missing <= purged && purged <= sent.size(),
                () -> queue + " says that " + purged + " were purged, and " + missing + " are gone");
    }

    private boolean mustLast(Fate fate) {
        boolean arrived = fate.send.isDone() || !fate.shownIn.isEmpty();
        return arrived && (!fate.send.express || fate.send.issuedAt > processEndedAt);
    }

    private static boolean mayHaveMet(Map<String, List<Call>> destroyers, Fate fate) {
        return destroyers.getOrDefault(fate.queue, List.of()).stream()
                .anyMatch(call -> !call.isRefused() && call.answeredAt > fate.send.issuedAt);
    }

    private static void add(Map<String, List<Call>> calls, String key, Call call) {
        calls.computeIfAbsent(key, absent -> new ArrayList<>()).add(call);
    }
}
