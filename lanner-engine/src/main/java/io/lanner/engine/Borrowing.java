package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Disposal;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LoanFrame;
import io.lanner.engine.state.Branch;
import io.lanner.engine.state.Loan;
import io.lanner.engine.state.TransferChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the messages that clients here have received from other machines' queues. Committing one logs a debt, which is
 * paid whenever there is a link. Whatever is not held, prepared or owed, the lender takes back.
 */
final class Borrowing implements LinkService {
    private static final int DEBTS_PER_FRAME = 400;

    /** A queue of another machine. */
    record Source(UUID member, int queue) {}

    private record Key(int handle, long lookupId) {}

    private record Held(Connection holder, UUID member, Loan loan) {}

    private final Context context;
    private final Peers peers;
    private final Map<Source, Integer> handles = new HashMap<>();
    private final Map<Integer, Source> sources = new HashMap<>();
    private final Map<Key, Held> held = new LinkedHashMap<>();

    /** What each link has yet to be told. A new link starts afresh. */
    private final Map<Link, List<Frame>> news = new LinkedHashMap<>();

    Borrowing(Context context, Peers peers) {
        this.context = context;
        this.peers = peers;
    }

    /** To a client, another machine's queue has a negative number. */
    static boolean isRemote(int queue) {
        return queue < 0;
    }

    /** Random, so that one from before a restart means nothing. */
    int handleOf(Source source) {
        while (!handles.containsKey(source)) {
            int handle = context.random().nextInt() | Integer.MIN_VALUE;
            if (sources.putIfAbsent(handle, source) == null) {
                handles.put(source, handle);
            }
        }
        return Objects.requireNonNull(handles.get(source));
    }

    @Nullable
    Source sourceOf(int handle) {
        return sources.get(handle);
    }

    /** Returns those that there was room for. The rest go back, as all do for a holder that has gone. */
    List<Delivery> hold(@Nullable Connection holder, Source source, List<Delivery> deliveries) {
        int room = holder == null
                ? 0
                : Math.min(
                        deliveries.size(),
                        Math.max(
                                0,
                                Caps.BORROWED - held.size() - (int) prepared().count()));
        List<Loan> surplus = new ArrayList<>();
        for (int i = 0; i < deliveries.size(); i++) {
            Loan loan = new Loan(
                    source.queue(),
                    deliveries.get(i).lookupId(),
                    deliveries.get(i).arrivedMs());
            if (holder != null && i < room) {
                held.put(new Key(handleOf(source), loan.lookupId()), new Held(holder, source.member(), loan));
            } else {
                surplus.add(loan);
            }
        }
        if (!surplus.isEmpty()) {
            tell(source.member(), new LoanFrame.GiveBack(surplus, false));
        }
        return deliveries.subList(0, room);
    }

    void checkHeld(Connection connection, List<Plan.Removal> removals) {
        Set<Key> claimed = removals.isEmpty() ? Set.of() : new HashSet<>();
        for (Plan.Removal removal : removals) {
            Key key = new Key(removal.queue(), removal.lookupId());
            Held message = held.get(key);
            if (message == null || !message.holder().equals(connection) || !claimed.add(key)) {
                throw new MessageQueueException(
                        ErrorCode.TRANSACTION_ABORTED,
                        "a message from another machine went back with a lost connection; run the transaction again");
            }
        }
    }

    /** Takes a transaction's messages from the connection that holds them. */
    List<Branch.Debt> detach(Plan plan) {
        List<Branch.Debt> debts = plan.borrowed.isEmpty() ? List.of() : new ArrayList<>();
        for (Plan.Removal removal : plan.borrowed) {
            Held message = Objects.requireNonNull(held.remove(new Key(removal.queue(), removal.lookupId())));
            debts.add(new Branch.Debt(message.member(), message.loan(), plan.disposalOf(removal)));
        }
        return debts;
    }

    void owe(List<Branch.Debt> debts) {
        if (debts.isEmpty()) {
            return;
        }
        Map<UUID, List<LoanFrame.Debt>> byMember = new LinkedHashMap<>();
        for (Branch.Debt debt : debts) {
            context.journal().apply(new TransferChange.Owed(debt.member(), debt.loan(), debt.disposal(), true));
            byMember.computeIfAbsent(debt.member(), member -> new ArrayList<>())
                    .add(new LoanFrame.Debt(debt.loan(), debt.disposal()));
        }
        byMember.forEach(this::pay);
    }

    /** Gives back those of a prepared transaction. */
    void cancel(List<Branch.Debt> debts) {
        debts.forEach(debt -> tell(debt.member(), new LoanFrame.GiveBack(List.of(debt.loan()), true)));
    }

    private Stream<Branch.Debt> prepared() {
        return context.state().branches().values().stream().flatMap(branch -> branch.debts().stream());
    }

    void giveBack(Connection connection, List<Plan.Removal> removals, boolean seen) {
        release(
                connection,
                removals.stream()
                        .map(removal -> new Key(removal.queue(), removal.lookupId()))
                        .toList(),
                seen);
    }

    void giveBackAll(Connection connection) {
        release(connection, List.copyOf(held.keySet()), true);
    }

    private void release(Connection connection, List<Key> keys, boolean seen) {
        Map<UUID, List<Loan>> loans = new LinkedHashMap<>();
        for (Key key : keys) {
            Held message = held.get(key);
            if (message != null && message.holder().equals(connection)) {
                held.remove(key);
                loans.computeIfAbsent(message.member(), member -> new ArrayList<>())
                        .add(message.loan());
            }
        }
        loans.forEach((member, back) -> tell(member, new LoanFrame.GiveBack(back, seen)));
    }

    private void pay(UUID member, List<LoanFrame.Debt> debts) {
        for (int from = 0; from < debts.size(); from += DEBTS_PER_FRAME) {
            tell(member, new LoanFrame.Settle(debts.subList(from, Math.min(debts.size(), from + DEBTS_PER_FRAME))));
        }
    }

    private void tell(UUID member, Frame frame) {
        Link link = peers.of(member).link;
        if (link != null) {
            news.computeIfAbsent(link, key -> new ArrayList<>()).add(frame);
        } else {
            peers.want(peers.of(member));
        }
    }

    /** A machine that is no longer a member cannot be paid, and takes back what it has lent. */
    @Override
    public void onRosterChanged() {
        held.values().removeIf(message -> peers.obstacle(peers.of(message.member())) != null);
        context.state().loans().creditors().forEach(member -> peers.want(peers.of(member)));
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        members.addAll(context.state().loans().creditors());
        held.values().forEach(message -> members.add(message.member()));
        prepared().forEach(debt -> members.add(debt.member()));
    }

    @Override
    public void onUp(Link link, Peer peer) {
        news.remove(link);
        pay(
                peer.id,
                context.state().loans().owedTo(peer.id).entrySet().stream()
                        .map(debt -> new LoanFrame.Debt(debt.getKey(), debt.getValue()))
                        .toList());
        tell(
                peer.id,
                new LoanFrame.Keep(Stream.concat(
                                held.values().stream()
                                        .filter(message -> message.member().equals(peer.id))
                                        .map(Held::loan),
                                prepared()
                                        .filter(debt -> debt.member().equals(peer.id))
                                        .map(Branch.Debt::loan))
                        .toList()));
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LoanFrame.Settled settled) {
            for (Loan loan : settled.loans()) {
                if (context.state().loans().owedTo(peer.id).containsKey(loan)) {
                    context.journal().apply(new TransferChange.Owed(peer.id, loan, Disposal.REMOVE, false));
                }
            }
        }
    }

    /** Also called before each read, which must not overtake a commit or an abort. */
    @Override
    public void step() {
        news.forEach((link, frames) -> frames.forEach(link::send));
        news.clear();
    }
}
