package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.Trustees;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Decide.Decision;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.Branch;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Keeps prepared transactions. Each belongs to its Xid and to no connection. Its messages stay locked and its queues stay
 * there, with room for what it sends, so that its commit cannot fail.
 */
final class Branches {
    private static final int XID_CHARS = 300;
    private static final int PER_PAGE = 200;
    private static final int QUEUES_SHOWN = 5;

    private final Context context;
    private final Catalog catalog;
    private final Messages messages;
    private final Fates fates;
    private final Belongings belongings;
    private final Forwarding forwarding;
    private final Borrowing borrowing;
    private final NavigableMap<String, Branch> all;
    private final Connection keeper = Connection.detached();
    private int operations;

    Branches(Local local, Remote remote) {
        this.context = local.context();
        this.catalog = local.catalog();
        this.messages = local.messages();
        this.fates = local.fates();
        this.belongings = local.belongings();
        this.forwarding = remote.forwarding();
        this.borrowing = remote.borrowing();
        this.all = context.state().branches();
        all.values().forEach(this::takeUp);
    }

    void check(String xid, Caller caller, Plan plan) {
        Limits.checkLength(xid, XID_CHARS, "the Xid", ErrorCode.INVALID_PARAMETER);
        if (all.containsKey(xid)) {
            throw usage("a transaction with that Xid is prepared already");
        }
        if (!plan.advances.isEmpty() || !plan.puts.isEmpty()) {
            throw usage("an idempotency key cannot take part in a two-phase commit");
        }
        if (all.size() >= Caps.PREPARED_TRANSACTIONS) {
            throw Caps.reached(
                    Caps.PREPARED_TRANSACTIONS, "prepared transactions", "see them with: lanner transaction list");
        }
        if (operations + plan.size() > Caps.PREPARED_OPERATIONS) {
            throw Caps.reached(
                    Caps.PREPARED_OPERATIONS, "operations in prepared transactions", "use smaller ones, or try later");
        }
        if (!caller.isAdministrator()
                && (all.size() >= Caps.PREPARED_TRANSACTIONS / 2
                        || operations + plan.size() > Caps.PREPARED_OPERATIONS / 2)) {
            List<Branch> own = all.values().stream()
                    .filter(branch -> branch.user().equals(caller.name()))
                    .toList();
            if (own.size() >= Caps.PREPARED_TRANSACTIONS / 2) {
                throw Caps.reached(Caps.PREPARED_TRANSACTIONS / 2, "prepared transactions of one user", "end some");
            }
            if (own.stream().mapToInt(Branch::operations).sum() + plan.size() > Caps.PREPARED_OPERATIONS / 2) {
                throw Caps.reached(
                        Caps.PREPARED_OPERATIONS / 2,
                        "operations in one user's prepared transactions",
                        "use smaller ones");
            }
        }
    }

    /** Its sends are records already. */
    void prepare(String xid, Caller caller, Plan plan, List<Plan.Claim> claims) {
        long nowMs = context.time().wallMs();
        List<Branch.Send> sends = new ArrayList<>(plan.sends.size());
        Queue prepared = catalog.prepared();
        for (Plan.Send send : plan.sends) {
            long slot = LookupIds.of(0, messages.nextCounter());
            messages.add(prepared, send.heading.toItem(slot, send.record, nowMs, send.marks, 0, Notes.NONE));
            sends.add(new Branch.Send(
                    send.queue.number, slot, send.heading.priority(), send.marks, send.band, send.heading.terms()));
        }
        List<Branch.Removal> removals = claims.stream()
                .map(claim -> new Branch.Removal(
                        claim.queue().number,
                        claim.item().lookupId(),
                        claim.target() == null ? 0 : claim.target().number,
                        claim.disposal()))
                .toList();
        Branch branch = new Branch(
                xid, caller.name(), PreparedTransaction.State.IN_DOUBT, nowMs, sends, removals, borrowing.detach(plan));
        context.journal().apply(new Change.BranchKept(branch));
        takeUp(branch);
    }

    Reply decide(Request.Decide request) {
        Branch branch = all.get(request.xid());
        if (branch == null) {
            throw new MessageQueueException(
                    ErrorCode.NOT_FOUND,
                    "no prepared transaction has that Xid; see them with: lanner transaction list");
        }
        Decision decision = request.decision();
        boolean inDoubt = branch.state() == PreparedTransaction.State.IN_DOUBT;
        if (inDoubt && decision == Decision.FORGET) {
            throw usage("that transaction is in doubt; it has to be committed or rolled back first");
        }
        if (!inDoubt && decision != Decision.FORGET) {
            return new Reply.Text(branch.state().name());
        }
        end(branch, decision == Decision.COMMIT || decision == Decision.FORCE_COMMIT);
        context.journal()
                .apply(
                        switch (decision) {
                            case FORCE_COMMIT ->
                                new Change.BranchKept(branch.decided(PreparedTransaction.State.FORCED_COMMIT));
                            case FORCE_ROLLBACK ->
                                new Change.BranchKept(branch.decided(PreparedTransaction.State.FORCED_ROLLBACK));
                            default -> new Change.BranchEnded(branch.xid());
                        });
        return Reply.DONE;
    }

    Reply list(Caller caller, String after) {
        return new Reply.Prepared(all.tailMap(after, false).values().stream()
                .filter(branch -> caller.actsAs(Trustees.MONITORS) || belongings.isOwn(caller, branch))
                .limit(PER_PAGE)
                .map(this::describe)
                .toList());
    }

    private PreparedTransaction describe(Branch branch) {
        List<String> queues = Stream.concat(
                        branch.removals().stream().map(Branch.Removal::queue),
                        branch.sends().stream().map(Branch.Send::queue))
                .distinct()
                .map(catalog::findAny)
                .filter(Objects::nonNull)
                .limit(QUEUES_SHOWN)
                .map(Queue::path)
                .toList();
        return new PreparedTransaction(
                branch.xid(),
                branch.state(),
                Instant.ofEpochMilli(branch.preparedMs()),
                branch.sends().size(),
                branch.removals().size() + branch.debts().size(),
                queues);
    }

    private void takeUp(Branch branch) {
        countPromises(branch, 1);
        forEachReceived(branch, (removal, queue, item) -> messages.handOver(queue, item, keeper));
    }

    private void end(Branch branch, boolean commits) {
        forEachSent(
                branch,
                (send, queue, item) -> forwarding.prepareForSends(queue)); // First, as it may end the log entry.
        countPromises(branch, -1);
        forEachReceived(branch, (removal, queue, item) -> {
            Queue target = catalog.find(removal.target());
            if (commits && (removal.target() == 0 || target != null)) {
                fates.dispose(queue, item, removal.disposal(), target);
            } else {
                messages.giveBack(queue, item.lookupId(), keeper, true);
            }
        });
        long nowMs = context.time().wallMs();
        Queue prepared = catalog.prepared();
        forEachSent(branch, (send, queue, item) -> {
            if (commits) {
                forwarding.send(
                        queue,
                        new Heading(send.priority(), item.size(), item.keys(), send.terms()),
                        item.record(),
                        send.marks(),
                        send.band(),
                        nowMs);
            }
            messages.remove(prepared, item);
        });
        if (commits) {
            borrowing.owe(branch.debts());
        } else {
            borrowing.cancel(branch.debts());
        }
    }

    private void countPromises(Branch branch, int sign) {
        operations += sign * branch.operations();
        forEachSent(branch, (send, queue, item) -> {
            queue.promises += sign;
            queue.promisedBytes += (long) sign * item.size();
        });
        forEachReceived(branch, (removal, queue, item) -> {
            queue.promises += sign;
            Queue target = catalog.find(removal.target());
            if (target != null) {
                target.promises += sign;
            }
        });
    }

    private interface Step<T> {
        void take(T part, Queue queue, Item item);
    }

    /** Only salvage can have left one without its queue or its message. */
    private void forEachSent(Branch branch, Step<Branch.Send> step) {
        Queue prepared = catalog.prepared();
        for (Branch.Send send : branch.sends()) {
            Queue queue = catalog.findAny(send.queue());
            Item item = prepared.find(send.slot());
            if (queue != null && item != null) {
                step.take(send, queue, item);
            }
        }
    }

    /** An express message is gone after a restart. */
    private void forEachReceived(Branch branch, Step<Branch.Removal> step) {
        for (Branch.Removal removal : branch.removals()) {
            Queue queue = catalog.find(removal.queue());
            Item item = queue == null ? null : queue.find(removal.lookupId());
            if (queue != null && item != null) {
                step.take(removal, queue, item);
            }
        }
    }

    private static MessageQueueException usage(String message) {
        return new MessageQueueException(ErrorCode.TRANSACTION_USAGE, message);
    }
}
