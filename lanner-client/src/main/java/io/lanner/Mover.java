package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Selector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Moves messages out of one queue: within its subqueues by a small record, and to any other queue by sending them on. */
final class Mover {
    private final MessageQueue source;
    private final QueueReader reader;
    private final boolean asTheirSenders;
    private final Map<String, Optional<Disposal>> moves = new HashMap<>();
    private boolean locked;

    Mover(MessageQueue source) {
        this(source, false);
    }

    /** With {@code asTheirSenders}, messages keep their senders, and go only where those may send. */
    Mover(MessageQueue source, boolean asTheirSenders) {
        this.asTheirSenders = asTheirSenders;
        this.source = source;
        this.reader = source.reader;
    }

    boolean move(long lookupId, String target, Transaction transaction) {
        OpenTransaction open = source.manager.join(transaction);
        if (open == null) {
            try (OpenTransaction own = new OpenTransaction(source.manager, false)) {
                boolean found = move(lookupId, target, own);
                own.commit();
                return found;
            }
        }
        moveTo(target); // Fails before anything is locked.
        List<Message.Arrival> held = reader.lock(LookupAction.CURRENT.select(lookupId), 1, Session.NO_ORIGIN, open);
        held.forEach(arrival -> move(arrival, target, open));
        return !held.isEmpty();
    }

    void move(Message held, String target, OpenTransaction transaction) {

        moveTo(target)
                .ifPresentOrElse(
                        move -> transaction.dispose(held.arrival(), move),
                        () -> transaction.sendAgain(target, held, asTheirSenders));
    }

    /**
     * Receives those of the messages that are still free, has the action deal with each, commits, and returns how many.
     *
     * @param together whether they are to count as a transaction where they arrive
     */
    int takeAll(List<Message.Arrival> chosen, boolean together, BiConsumer<Message.Arrival, OpenTransaction> action) {
        int taken = 0;
        List<Long> left =
                chosen.stream().map(arrival -> arrival.delivery().lookupId()).toList();
        try (OpenTransaction transaction = new OpenTransaction(source.manager, together)) {
            while (!left.isEmpty()) {
                List<Message.Arrival> held = reader.lock(
                        new Selector.Among(left), left.size(), chosen.get(0).origin(), transaction);
                locked = true;
                held.forEach(arrival -> action.accept(arrival, transaction));
                taken += held.size();
                int next = held.isEmpty()
                        ? left.size()
                        : left.indexOf(held.get(held.size() - 1).delivery().lookupId()) + 1;
                left = left.subList(next, left.size());
            }
            transaction.commit();
        }
        return taken;
    }

    /** Whether {@link #takeAll} has been let to receive, so that a refusal is not for lack of that right. */
    boolean hasLocked() {
        return locked;
    }

    void move(Message.Arrival held, String target, OpenTransaction transaction) {
        Optional<Disposal> move = moveTo(target);
        if (move.isPresent()) {
            transaction.dispose(held, move.get());
            return;
        }
        Message message = reader.fetch(held);
        try {
            transaction.sendAgain(target, message, asTheirSenders);
        } finally {
            message.releaseBody();
        }
    }

    /** Empty unless the two are a queue and its subqueue, or two subqueues of one. */
    Optional<Disposal> moveTo(String target) {
        return moves.computeIfAbsent(target, unknown -> {
            Address one = Address.parse(source.path());
            Address other = Address.parse(target);
            boolean related = one instanceof Address.Named from
                    && other instanceof Address.Named to
                    && !from.journal()
                    && !to.journal()
                    && from.isPrivate() == to.isPrivate()
                    && Address.fold(from.name()).equals(Address.fold(to.name()))
                    && isSameMachine(from.machine(), to.machine());
            if (related ? Address.fold(subqueueOf(one)).equals(Address.fold(subqueueOf(other))) : one.equals(other)) {
                throw new MessageQueueException(
                        ErrorCode.INVALID_PARAMETER, "the messages are in " + target + " already; name another queue");
            }
            return related ? Optional.of(Disposal.moveTo(subqueueOf(other))) : Optional.empty();
        });
    }

    private static String subqueueOf(Address queue) {
        return Objects.requireNonNullElse(((Address.Named) queue).subqueue(), "");
    }

    private boolean isSameMachine(Machine one, Machine other) {
        if (one.equals(other)) {
            return true;
        }
        String own = source.manager.status().name();
        return Stream.of(one, other)
                .allMatch(machine -> machine.port() == 0
                        && (machine.isLoopback() || machine.host().equalsIgnoreCase(own)));
    }
}
