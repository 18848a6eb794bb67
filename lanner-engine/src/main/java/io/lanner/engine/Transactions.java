package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.Plan.Claim;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.access.Usage;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Marks;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Commits and aborts. A commit checks everything first, so that once it starts to change things it cannot fail. */
final class Transactions {

    private final Context context;
    private final Store store;
    private final Catalog catalog;
    private final Messages messages;
    private final Admission admission;
    private final Fates fates;
    private final Guard guard;
    private final Planner planner;
    private final Imports imports;
    private final Registry registry;
    private final Branches branches;
    private final Forwarding forwarding;
    private final Borrowing borrowing;

    Transactions(Local local, Remote remote, Registry registry, Branches branches) {
        this.registry = registry;
        this.branches = branches;
        this.forwarding = remote.forwarding();
        this.borrowing = remote.borrowing();
        this.context = local.context();
        this.store = context.store();
        this.catalog = local.catalog();
        this.messages = local.messages();
        this.admission = local.admission();
        this.fates = local.fates();
        this.guard = local.guard();
        this.imports = local.imports();
        this.planner = new Planner(local, forwarding);
    }

    void stage(Connection connection, Request.Stage request) {
        Staging staging = connection.staging;
        Plan plan = staging.plans.get(request.transaction());
        if (plan == null) {
            if (staging.plans.size() >= Caps.STAGED_PER_CONNECTION) {
                throw Caps.reached(Caps.STAGED_PER_CONNECTION, "large open transactions", "commit sooner");
            }
            staging.usage.take(Usage.Of.TRANSACTIONS, 1);
            plan = new Plan();
            staging.plans.put(request.transaction(), plan);
        }
        planner.read(connection, plan, request.operations());
        long bytes = 0;
        for (Plan.Send send : plan.sends.subList(plan.storedSends, plan.sends.size())) {
            bytes += send.heading.size();
        }
        try {
            if (plan.refusal == null) {
                int operations = Math.max(plan.operations, plan.size()) - plan.stagedOperations;
                admission.stage(staging, operations, bytes);
                plan.stagedOperations += operations;
                plan.stagedBytes += bytes;
                storeSends(plan);
                return;
            }
        } catch (MessageQueueException e) {
            plan.refuse(e);
        }
        undo(connection, plan, true); // It keeps only the reason, for its commit.
    }

    /** Reads a commit's operations into its plan. It changes no queue. */
    Plan plan(Connection connection, Request.Commit commit) {
        Plan plan = takePlan(connection, commit.transaction());
        if (plan.operations != commit.staged()) {
            plan.refuse(new MessageQueueException(
                    ErrorCode.TRANSACTION_ABORTED, "the connection was lost during a large transaction; run it again"));
        }
        plan.together = commit.together();
        planner.follow(plan);
        planner.read(connection, plan, commit.operations());
        return plan;
    }

    /** Whether its sender does not want to wait for the disk. In a larger transaction an express message is stored. */
    static boolean isExpress(Plan plan) {
        return plan.operations == 1 && plan.sends.size() == 1 && plan.sends.get(0).express;
    }

    /** With an Xid it is only prepared. */
    Reply commit(Connection connection, Plan plan, @Nullable String xid) {
        unstage(connection, plan);
        boolean inMemory = xid == null && isExpress(plan) && fitsInMemory(plan.sends.get(0));
        List<Claim> claims;
        try {
            // Before any refusal, so that repeating what was done succeeds even if the queue is full by now.
            Mark unexpected = unexpectedMark(plan);
            if (unexpected != null) {
                undo(connection, plan, true);
                return new Reply.Marked(unexpected);
            }
            if (plan.refusal != null) {
                throw plan.refusal;
            }
            for (int i = 0; i < plan.storedSends; i++) { // These were judged when they came.
                guard.require(plan.sends.get(i).sender, plan.sends.get(i).queue, Rights.SEND);
            }
            if (xid != null) {
                if (plan.sends.stream().anyMatch(send -> send.history != null)) {
                    throw new MessageQueueException(
                            ErrorCode.TRANSACTION_USAGE, "an import cannot be part of an external transaction");
                }
                branches.check(xid, connection.caller, plan);
            }
            registry.check(connection.caller, plan.puts);
            claims = claim(connection, plan);
            borrowing.checkHeld(connection, plan.borrowed);
            checkRoom(plan, claims, inMemory);
        } catch (MessageQueueException e) {
            undo(connection, plan, true);
            return Reply.Failed.of(e);
        }
        if (plan.together && !plan.sends.isEmpty()) {
            plan.markTransaction();
        }
        if (xid == null) {
            apply(connection, plan, claims, inMemory);
        } else {
            storeSends(plan);
            branches.prepare(xid, connection.caller, plan, claims);
        }
        return Reply.DONE;
    }

    /** Returns whether it removed them all, and all were only in memory. */
    boolean acknowledge(Connection connection, List<Operation> removals) {
        boolean inMemory = true;
        for (Operation operation : removals) {
            if (operation instanceof Operation.Remove remove) {
                Queue queue = catalog.find(remove.queue());
                Item item = queue == null ? null : messages.claimable(queue, remove.lookupId(), connection);
                if (queue != null && item != null && guard.allows(connection.caller, queue, Guard.toReceive(queue))) {
                    fates.receive(queue, item);
                }
                inMemory &= item != null && !item.isStored();
            }
        }
        return inMemory;
    }

    void abort(Connection connection, Request.Abort abort) {
        Plan plan = takePlan(connection, abort.transaction());
        planner.read(connection, plan, abort.removals());
        undo(connection, plan, abort.seen());
    }

    void abortAll(Connection connection) {
        for (Plan plan : connection.staging.plans.values()) {
            undo(connection, plan, true);
        }
        connection.usage().add(Usage.Of.TRANSACTIONS, -connection.staging.plans.size());
        connection.staging.plans.clear();
    }

    private Plan takePlan(Connection connection, long transaction) {
        Map<Long, Plan> plans = connection.staging.plans;
        Plan staged = plans.isEmpty() ? null : plans.remove(transaction);
        if (staged == null) {
            return new Plan();
        }
        connection.usage().add(Usage.Of.TRANSACTIONS, -1);
        return staged;
    }

    /** Whatever may need a copy of it later needs it stored. */
    private boolean fitsInMemory(Plan.Send send) {
        return send.queue.role == Queue.Role.ORDINARY
                && !send.queue.keepsJournal()
                && send.heading.terms().isPlain()
                && send.body == null
                && send.record == 0
                && messages.hasRoomInMemory(send.heading.size());
    }

    private @Nullable Mark unexpectedMark(Plan plan) {
        if (plan.advances.isEmpty()) {
            return null;
        }
        Map<Marks.Key, Mark> advanced = new LinkedHashMap<>();
        for (Plan.Advance advance : plan.advances) {
            Mark earlier = advanced.put(advance.key(), advance.to());
            Mark current = earlier != null ? earlier : context.state().marks().get(advance.key());
            if (current.position() != advance.from()) {
                return current;
            }
        }
        return null;
    }

    private List<Claim> claim(Connection connection, Plan plan) {
        if (plan.removals.isEmpty()) {
            return List.of();
        }
        List<Claim> claims = new ArrayList<>(plan.removals.size());
        Set<Long> claimed = new HashSet<>();
        for (Plan.Removal removal : plan.removals) {
            Queue queue = catalog.find(removal.queue());
            if (queue == null) {
                throw new MessageQueueException(
                        ErrorCode.QUEUE_DELETED, "a queue that the transaction received from has been deleted");
            }
            guard.require(connection.caller, queue, Guard.toReceive(queue));
            Item item = messages.claimable(queue, removal.lookupId(), connection);
            if (item == null || !claimed.add(removal.lookupId())) {
                throw new MessageQueueException(
                        ErrorCode.TRANSACTION_ABORTED,
                        "a message from " + queue.path()
                                + " was unlocked by a lost connection and is no longer free; run the transaction again");
            }
            Disposal disposal = plan.disposalOf(removal);
            claims.add(new Claim(queue, item, disposal, fates.check(queue, disposal)));
        }
        return claims;
    }

    /** What the transaction removes counts towards what it sends, so that a full queue can be worked off. */
    private void checkRoom(Plan plan, List<Claim> claims, boolean inMemory) {
        for (Claim claim : claims) {
            if (claim.disposal().keepsMessage() && !claim.item().isStored()) {
                admission.checkDisk(); // That stores it, and each such record could pin a segment of the reserve.
            }
        }
        if (plan.sends.isEmpty()) {
            return;
        }
        long growth = 0;
        Map<Queue, Long> growthUnderQuota = new LinkedHashMap<>();
        for (Plan.Send send : plan.sends) {
            if (send.queue.deleted) {
                throw new MessageQueueException(
                        ErrorCode.QUEUE_DELETED, send.queue.path() + " was deleted during the transaction");
            }
            growth += send.heading.size();
            if (send.queue.root().definition().settings().quota() != QueueOptions.NO_QUOTA) {
                growthUnderQuota.merge(send.queue.root(), (long) send.heading.size(), Long::sum);
            }
        }
        for (Claim claim : claims) {
            long freed = claim.target() == null ? claim.item().size() : 0;
            growth -= freed;
            growthUnderQuota.computeIfPresent(claim.queue().root(), (queue, bytes) -> bytes - freed);
        }
        growthUnderQuota.forEach(Admission::checkQueue);
        admission.checkMachine(growth);
        if (!inMemory) {
            admission.checkDisk();
        }
    }

    private void apply(Connection connection, Plan plan, List<Claim> claims, boolean inMemory) {
        for (Claim claim : claims) {
            fates.dispose(claim.queue(), claim.item(), claim.disposal(), claim.target());
        }
        if (plan.disposals.containsValue(Disposal.PURGE)) {
            auditDeletions(connection, claims);
        }
        borrowing.owe(borrowing.detach(plan));
        registry.apply(connection, plan.puts);
        long nowMs = context.time().wallMs();
        if (inMemory) {
            Plan.Send send = plan.sends.get(0);
            messages.addExpress(send.queue, send.heading, send.message, send.marks, nowMs);
            return;
        }
        storeSends(plan);
        for (Plan.Send send : plan.sends) {
            if (send.history == null) {
                forwarding.send(send.queue, send.heading, send.record, send.marks, send.band, nowMs);
            } else {
                imports.enter(send.queue, send.heading, send.record, send.history);
            }
        }
        for (Plan.Advance advance : plan.advances) {
            context.journal().apply(new Change.Marked(advance.key(), advance.to()));
        }
    }

    private void auditDeletions(Connection connection, List<Claim> claims) {
        AuditEvent.Kind kind =
                connection.caller.isAdministrator() ? AuditEvent.Kind.ADMINISTRATION : AuditEvent.Kind.CHANGE;
        claims.stream()
                .filter(claim -> claim.disposal().equals(Disposal.PURGE))
                .collect(Collectors.groupingBy(claim -> claim.queue().path(), TreeMap::new, Collectors.counting()))
                .forEach((path, count) -> context.office()
                        .audit(
                                kind,
                                connection.caller,
                                connection.origin,
                                "delete " + count + " of the messages in " + path));
    }

    private void storeSends(Plan plan) {
        for (; plan.storedSends < plan.sends.size(); plan.storedSends++) {
            Plan.Send send = plan.sends.get(plan.storedSends);
            send.record = send.original != null ? send.original.record : store.put(send.message, send.body);
            send.message = Bytes.EMPTY;
            send.body = null;
        }
    }

    private void undo(Connection connection, Plan plan, boolean seen) {
        unstage(connection, plan);
        for (Plan.Send send : plan.sends) {
            if (send.record != 0 && send.original == null) {
                store.release(send.record);
            } else if (send.body != null) {
                send.body.discard();
            }
        }
        for (Plan.Removal removal : plan.removals) {
            Queue queue = catalog.find(removal.queue());
            if (queue != null) {
                messages.giveBack(queue, removal.lookupId(), connection, seen);
            }
        }
        borrowing.giveBack(connection, plan.borrowed, seen);
        plan.borrowed.clear();
        plan.sends.clear();
        plan.removals.clear();
        plan.advances.clear();
        plan.puts.clear();
        plan.disposals.clear();
        plan.storedSends = 0;
    }

    private void unstage(Connection connection, Plan plan) {
        admission.unstage(connection.staging, plan.stagedOperations, plan.stagedBytes);
        plan.stagedOperations = 0;
        plan.stagedBytes = 0;
    }
}
