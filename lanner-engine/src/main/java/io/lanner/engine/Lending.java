package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import io.lanner.engine.access.Caller;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LoanFrame;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Loan;
import io.lanner.engine.state.Loans;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.TransferChange;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/**
 * Lets other machines read this one's queues. What a machine receives stays locked, through restarts too, until it says
 * that it has committed or given up. So its commit needs no word from here, and nothing is received twice.
 */
final class Lending implements LinkService {
    private static final int CHUNK_BYTES = 64 << 10;

    private final Local local;
    private final Context context;
    private final Loans loans;
    private final Peers peers;
    private final Map<UUID, Desk> desks = new LinkedHashMap<>();
    private final Set<Desk> backedUp = new LinkedHashSet<>();
    private BiConsumer<Connection, Request.Frame> lookUp = (connection, frame) -> {};

    Lending(Local local, Peers peers) {
        this.local = local;
        this.context = local.context();
        this.loans = context.state().loans();
        this.peers = peers;
        for (UUID member : loans.borrowers()) {
            for (Loan loan : loans.lentTo(member)) {
                Queue queue = local.catalog().find(loan.queue());
                Item item = queue == null ? null : queue.find(loan.lookupId());
                if (queue != null && item != null) {
                    local.messages().handOver(queue, item, deskOf(member).connection);
                }
            }
        }
    }

    void serveWith(BiConsumer<Connection, Request.Frame> lookUp) {
        this.lookUp = lookUp;
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LoanFrame.Call call) {
            Connection desk = deskOf(peer.id).connection;
            desk.caller = callerOf(peer.id, call.user());
            call(desk, call.request());
        } else if (frame instanceof LoanFrame.Settle settle) {
            settle.debts().forEach(debt -> settle(peer.id, debt));
            link.send(new LoanFrame.Settled(
                    settle.debts().stream().map(LoanFrame.Debt::loan).toList()));
        } else if (frame instanceof LoanFrame.GiveBack back) {
            back.loans().forEach(loan -> takeBack(peer.id, loan, back.seen()));
        } else if (frame instanceof LoanFrame.Keep keep) {
            takeBackAllBut(peer.id, Set.copyOf(keep.loans()));
        }
    }

    /** A loan stays: the other machine may have committed it. */
    void review() {
        desks.values().forEach(desk -> local.dispatcher().review(desk.connection, local.guard()));
    }

    private Caller callerOf(UUID member, Sender user) {
        return context.office()
                .callers()
                .visitor(Objects.requireNonNull(context.roster().member(member)).name(), user);
    }

    private void call(Connection connection, Request.Frame frame) {
        Request request = frame.request();
        if (request instanceof Request.Cancel cancel) {
            local.dispatcher().cancel(connection, cancel.number());
        } else if (request instanceof Request.Read
                || request instanceof Request.ReadBody
                || request instanceof Request.Exclusive
                || request instanceof Request.DescribeQueue
                || request instanceof Request.ListQueues) {
            lookUp.accept(connection, frame);
        } else {
            throw Decoder.garbled("another machine may only read");
        }
    }

    /** A debt may be repeated. A message that is free here was lent before this machine was restored. */
    private void settle(UUID member, LoanFrame.Debt debt) {
        Loan loan = debt.loan();
        Queue queue = local.catalog().find(loan.queue());
        Item item =
                queue == null ? null : local.messages().claimable(queue, loan.lookupId(), deskOf(member).connection);
        if (queue != null
                && item != null
                && item.arrivedMs() == loan.arrivedMs()
                && (loans.lentTo(member).contains(loan)
                        || local.guard().allows(callerOf(member, Sender.OWNER), queue, Guard.toReceive(queue)))) {
            try {
                local.fates()
                        .dispose(queue, item, debt.disposal(), local.fates().check(queue, debt.disposal()));
            } catch (MessageQueueException notAllowed) {
                takeBack(member, loan, true);
            }
        }
        end(member, loan);
        context.journal().commit();
    }

    private void takeBack(UUID member, Loan loan, boolean seen) {
        Queue queue = local.catalog().find(loan.queue());
        if (queue != null && loans.lentTo(member).contains(loan)) {
            local.messages().giveBack(queue, loan.lookupId(), deskOf(member).connection, seen);
        }
        end(member, loan);
        context.journal().commit();
    }

    private void takeBackAllBut(UUID member, Set<Loan> kept) {
        loans.lentTo(member).stream()
                .filter(loan -> !kept.contains(loan))
                .toList()
                .forEach(loan -> takeBack(member, loan, true));
    }

    private void end(UUID member, Loan loan) {
        if (loans.lentTo(member).contains(loan)) {
            context.journal().apply(new TransferChange.Lent(member, loan, false));
        }
    }

    @Override
    public void onDown(Link link, Peer peer) {
        Desk desk = desks.get(peer.id);
        if (desk != null) {
            local.dispatcher().removeAll(desk.connection);
            desk.connection.held.clear();
            desk.connection.heldBytes = 0;
            desk.reportSent();
            backedUp.remove(desk);
        }
    }

    @Override
    public void onRosterChanged() {
        for (UUID id : loans.borrowers()) {
            Member member = context.roster().member(id);
            if (member == null || member.removed()) {
                takeBackAllBut(id, Set.of());
            } else {
                peers.want(peers.of(id));
            }
        }
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        members.addAll(loans.borrowers());
    }

    @Override
    public void step() {
        for (Iterator<Desk> each = backedUp.iterator(); each.hasNext(); ) {
            Desk desk = each.next();
            if (desk.hasRoom()) {
                each.remove();
                desk.reportSent();
            }
        }
    }

    @Override
    public boolean hasStep() {
        return backedUp.stream().anyMatch(Desk::hasRoom);
    }

    private Desk deskOf(UUID member) {
        return desks.computeIfAbsent(member, Desk::new);
    }

    /** Stands in for a client's connection, and outlives the member's links. */
    private final class Desk extends Connection.Nobody {
        final Connection connection = new Connection(this, this, new AtomicLong(), 0);
        private final Peer peer;
        private int unreportedBytes;

        Desk(UUID member) {
            this.peer = peers.of(member);
            connection.borrower = member;
        }

        boolean hasRoom() {
            return peer.link == null || peer.link.hasRoom();
        }

        void reportSent() {
            connection.onSent(unreportedBytes);
            unreportedBytes = 0;
        }

        @Override
        public void send(Bytes bytes) {
            unreportedBytes += bytes.length();
            backedUp.add(this);
            context.turns().soon(() -> {}); // This runs while replies are released, too late for the link's to go too.
            for (int from = 0; from < bytes.length() && peer.link != null; from += CHUNK_BYTES) {
                peer.link.send(new LoanFrame.Replies(
                        new Bytes(bytes.array(), bytes.offset() + from, Math.min(CHUNK_BYTES, bytes.length() - from))));
            }
        }

        @Override
        public void onRoom(Connection roomy) {
            local.dispatcher().retry(roomy);
        }
    }
}
