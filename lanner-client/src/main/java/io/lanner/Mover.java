package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves messages out of one queue: within its subqueues by a small record, and to any other queue by sending them on. */
final class Mover {
    private static final int BATCH = 1000;

    /** Says where a message goes; null leaves it. */
    interface Choice {
        @Nullable
        String targetOf(Message.Arrival arrival);
    }

    private final MessageQueue source;
    private final QueueReader reader;
    private final Map<String, Optional<Disposal>> moves = new HashMap<>();

    Mover(MessageQueue source) {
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
        transaction.checkHolds(held.arrival());
        moveTo(target)
                .ifPresentOrElse(
                        move -> transaction.dispose(held.arrival(), move), () -> transaction.sendAgain(target, held));
    }

    long moveAll(MessageQueue target, @Nullable Predicate<Message> filter, long limit) {
        source.manager.alone();
        if (moveTo(target.path()).isEmpty()) {
            target.checkDestination();
        }
        Choice all = arrival -> target.path();
        return moveAll(filter == null ? all : choosing(filter, all), limit, false);
    }

    /**
     * Moves what is there now, a batch to a commit, and returns how many. It ends although the messages may come back.
     *
     * @param together whether each batch is to count as a transaction where it arrives
     */
    long moveAll(Choice choice, long limit, boolean together) {
        long moved = 0;
        for (long last : lastOfEachPriority()) {
            long from = LookupIds.startOfBand(LookupIds.bandOf(last));
            while (from <= last && moved < limit) {
                List<Message.Arrival> page = reader.look(new Selector.From(from), BATCH, 0, Session.NO_ORIGIN);
                TreeMap<Long, String> chosen = new TreeMap<>();
                for (Message.Arrival arrival : page) {
                    String target = arrival.delivery().lookupId() <= last && moved + chosen.size() < limit
                            ? choice.targetOf(arrival)
                            : null;
                    if (target != null) {
                        chosen.put(arrival.delivery().lookupId(), target);
                    }
                }
                moved += chosen.isEmpty() ? 0 : moveBatch(chosen, page.get(0).origin(), together);
                from = page.isEmpty()
                        ? Long.MAX_VALUE
                        : page.get(page.size() - 1).delivery().lookupId() + 1;
            }
        }
        return moved;
    }

    /** Leaves those that fail the filter. It costs the fetching of large bodies. */
    Choice choosing(Predicate<Message> filter, Choice target) {
        return arrival -> {
            Message message = reader.fetchIfStillThere(arrival);
            try {
                return message != null && filter.test(message) ? target.targetOf(arrival) : null;
            } finally {
                if (message != null) {
                    message.releaseBody();
                }
            }
        };
    }

    private List<Long> lastOfEachPriority() {
        List<Long> lasts = new ArrayList<>();
        for (long upTo = LookupIds.BEYOND; upTo >= 0; ) {
            List<Message.Arrival> found = reader.look(new Selector.UpTo(upTo), 1, 0, Session.NO_ORIGIN);
            found.forEach(last -> lasts.add(0, last.delivery().lookupId()));
            upTo = found.isEmpty() ? -1 : LookupIds.startOfBand(LookupIds.bandOf(lasts.get(0))) - 1;
        }
        return lasts;
    }

    private int moveBatch(NavigableMap<Long, String> chosen, int origin, boolean together) {
        int moved = 0;
        try (OpenTransaction transaction = new OpenTransaction(source.manager, together)) {
            for (long from = 0; chosen.ceilingKey(from) != null; ) {
                List<Message.Arrival> held = reader.lock(
                        new Selector.Among(List.copyOf(chosen.tailMap(from).keySet())), BATCH, origin, transaction);
                from = Long.MAX_VALUE;
                for (Message.Arrival arrival : held) {
                    String target =
                            Objects.requireNonNull(chosen.get(arrival.delivery().lookupId()));
                    move(arrival, target, transaction);
                    from = arrival.delivery().lookupId() + 1;
                    moved++;
                }
            }
            transaction.commit();
        }
        return moved;
    }

    private void move(Message.Arrival held, String target, OpenTransaction transaction) {
        Optional<Disposal> move = moveTo(target);
        if (move.isPresent()) {
            transaction.dispose(held, move.get());
            return;
        }
        Message message = reader.fetch(held);
        try {
            transaction.sendAgain(target, message);
        } finally {
            message.releaseBody();
        }
    }

    /** Empty unless the two are a queue and its subqueue, or two subqueues of one. */
    private Optional<Disposal> moveTo(String target) {
        return moves.computeIfAbsent(target, unknown -> {
            if (Address.fold(target).equals(Address.fold(source.path()))) {
                throw new MessageQueueException(
                        ErrorCode.INVALID_PARAMETER, "the messages are in " + target + " already; name another queue");
            }
            return Address.parse(source.path()) instanceof Address.Named from
                            && Address.parse(target) instanceof Address.Named to
                            && !from.journal()
                            && !to.journal()
                            && from.machine().equals(to.machine())
                            && from.isPrivate() == to.isPrivate()
                            && Address.fold(from.name()).equals(Address.fold(to.name()))
                    ? Optional.of(Disposal.moveTo(Objects.requireNonNullElse(to.subqueue(), "")))
                    : Optional.empty();
        });
    }
}
