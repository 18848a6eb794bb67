package io.lanner.engine.state;

import io.lanner.core.wire.Disposal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** Both sides of receiving from another machine, by the other machine. */
public final class Loans {
    private final Map<UUID, Set<Loan>> lent = new LinkedHashMap<>();
    private final Map<UUID, Map<Loan, Disposal>> owed = new LinkedHashMap<>();

    public List<UUID> borrowers() {
        return List.copyOf(lent.keySet());
    }

    public List<UUID> creditors() {
        return List.copyOf(owed.keySet());
    }

    /** Our messages that stay locked until that machine says what became of them. */
    public Set<Loan> lentTo(UUID member) {
        return lent.getOrDefault(member, Set.of());
    }

    /** That machine's messages whose receive was committed here. */
    public Map<Loan, Disposal> owedTo(UUID member) {
        return owed.getOrDefault(member, Map.of());
    }

    void lend(UUID member, Loan loan, boolean open) {
        Set<Loan> loans = lent.computeIfAbsent(member, id -> new LinkedHashSet<>());
        if (open) {
            loans.add(loan);
        } else {
            loans.remove(loan);
        }
        if (loans.isEmpty()) {
            lent.remove(member);
        }
    }

    void owe(UUID member, Loan loan, Disposal disposal, boolean open) {
        Map<Loan, Disposal> debts = owed.computeIfAbsent(member, id -> new LinkedHashMap<>());
        if (open) {
            debts.put(loan, disposal);
        } else {
            debts.remove(loan);
        }
        if (debts.isEmpty()) {
            owed.remove(member);
        }
    }

    void describe(Consumer<Change> changes) {
        lent.forEach(
                (member, loans) -> loans.forEach(loan -> changes.accept(new TransferChange.Lent(member, loan, true))));
        owed.forEach((member, debts) -> debts.forEach(
                (loan, disposal) -> changes.accept(new TransferChange.Owed(member, loan, disposal, true))));
    }
}
