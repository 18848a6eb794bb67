package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves messages out of one queue: within its subqueues by a small record, and to any other queue by sending them on. */
final class Mover {
    /** The refusals that another message for the same queue need not meet. */
    static final Set<ErrorCode> MESSAGES_FAULT =
            Set.of(ErrorCode.ACCESS_DENIED, ErrorCode.MESSAGE_NOT_AUTHENTICATED, ErrorCode.ENCRYPTION_USAGE);

    private static final int BATCH = 1000;

    /** Says where a message goes; null leaves it. */
    interface Choice {
        @Nullable
        String targetOf(Message.Arrival arrival);
    }

    private final MessageQueue source;
    private final QueueReader reader;
    private final boolean asTheirSenders;
    private final Map<String, Optional<Disposal>> moves = new HashMap<>();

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

    long moveAll(MessageQueue target, @Nullable Predicate<Message> filter, long limit) {
        source.manager.alone();
        if (moveTo(target.path()).isEmpty()) {
            target.checkDestination();
        }
        Choice all = arrival -> target.path();
        return moveAll(filter == null ? all : choosing(filter, all), limit, false, (path, refusal) -> {
            throw refusal;
        });
    }

    /**
     * Moves what is there now, a batch to a commit, and returns how many. It ends although the messages may come back.
     *
     * @param together whether each batch is to count as a transaction where it arrives
     * @param refused hears of a batch that failed, with its target
     */
    long moveAll(Choice choice, long limit, boolean together, BiConsumer<String, MessageQueueException> refused) {
        long moved = 0;
        for (long last : lastOfEachPriority()) {
            long from = LookupIds.startOfBand(LookupIds.bandOf(last));
            while (from <= last && moved < limit) {
                List<Message.Arrival> page = reader.look(new Selector.From(from), BATCH, 0, Session.NO_ORIGIN);
                Map<String, List<Long>> chosen = new LinkedHashMap<>();
                long count = moved;
                for (Message.Arrival arrival : page) {
                    String target =
                            arrival.delivery().lookupId() <= last && count < limit ? choice.targetOf(arrival) : null;
                    if (target != null) {
                        chosen.computeIfAbsent(target, path -> new ArrayList<>())
                                .add(arrival.delivery().lookupId());
                        count++;
                    }
                }
                for (Map.Entry<String, List<Long>> batch : chosen.entrySet()) {
                    long before = moved;
                    moved += moveOrSplit(
                            batch.getValue(),
                            batch.getKey(),
                            page.get(0).origin(),
                            together,
                            e -> refused.accept(
                                    batch.getKey(), before > 0 && limit < Long.MAX_VALUE ? partly(before, e) : e));
                }
                from = page.isEmpty()
                        ? Long.MAX_VALUE
                        : page.get(page.size() - 1).delivery().lookupId() + 1;
            }
        }
        return moved;
    }

    /** Asking again for as many would move too many. */
    private static MessageQueueException partly(long moved, MessageQueueException cause) {
        return new MessageQueueException(
                cause.code(),
                MessageQueueException.Outcome.UNKNOWN,
                "after " + moved + " messages had been moved: " + cause.getMessage(),
                cause);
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

    /** Messages that keep their senders are refused one by one, so one must not hold the others back. */
    private int moveOrSplit(
            List<Long> lookupIds,
            String target,
            int origin,
            boolean together,
            Consumer<MessageQueueException> refused) {
        try {
            return moveBatch(lookupIds, target, origin, together);
        } catch (MessageQueueException e) {
            int half = lookupIds.size() / 2;
            if (!asTheirSenders || half == 0 || !MESSAGES_FAULT.contains(e.code())) {
                refused.accept(e);
                return 0;
            }
            return moveOrSplit(lookupIds.subList(0, half), target, origin, together, refused)
                    + moveOrSplit(lookupIds.subList(half, lookupIds.size()), target, origin, together, refused);
        }
    }

    private int moveBatch(List<Long> lookupIds, String target, int origin, boolean together) {
        int moved = 0;
        try (OpenTransaction transaction = new OpenTransaction(source.manager, together)) {
            for (List<Long> left = lookupIds; !left.isEmpty(); ) {
                List<Message.Arrival> held = reader.lock(new Selector.Among(left), BATCH, origin, transaction);
                held.forEach(arrival -> move(arrival, target, transaction));
                moved += held.size();
                left = held.isEmpty()
                        ? List.of()
                        : left.subList(
                                left.indexOf(held.get(held.size() - 1)
                                                .delivery()
                                                .lookupId())
                                        + 1,
                                left.size());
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
            transaction.sendAgain(target, message, asTheirSenders);
        } finally {
            message.releaseBody();
        }
    }

    /** Empty unless the two are a queue and its subqueue, or two subqueues of one. */
    private Optional<Disposal> moveTo(String target) {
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
