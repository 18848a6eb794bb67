package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Selector;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes the messages that pass a filter, and leaves the rest. Now and then it starts again from the front, for those that
 * were locked as it passed or have been moved back since; the more it has had to skip, the less often.
 */
final class FilteredFeed implements Feed {
    private static final long SHORTEST_ROUND_MS = 2000;

    /** A round lasts this many times as long as it spends on skipping. */
    private static final int ROUND_PER_SKIPPING = 10;

    /** What a listener's threads share. */
    static final class Rounds {
        private final MessageQueue queue;
        private final boolean hasPoison;
        private final Scan scan;
        private long startedNs = System.nanoTime();

        Rounds(MessageQueue queue, Predicate<Message> filter, ListenerOptions options) {
            this.queue = queue;
            this.hasPoison = Feed.hasPoisonSubqueue(queue);
            this.scan = new Scan(
                    queue.reader,
                    hasPoison || options.halts()
                            ? filter
                            : filter.and(message -> message.deliveryCount() <= options.maxUnwitnessedAttempts()));
        }

        private Optional<Message> next() {
            if (System.nanoTime() - startedNs
                    > TimeUnit.MILLISECONDS.toNanos(SHORTEST_ROUND_MS) + ROUND_PER_SKIPPING * scan.skippingNs) {
                scan.rewind();
                startedNs = System.nanoTime();
            }
            return scan.next(SHORTEST_ROUND_MS);
        }
    }

    private final Rounds rounds;
    private Message.@Nullable Arrival wanted;

    FilteredFeed(Rounds rounds) {
        this.rounds = rounds;
    }

    @Override
    public List<Message> next(OpenTransaction transaction) {
        if (wanted == null) {
            rounds.scan.inTurn(rounds::next).ifPresent(seen -> {
                seen.releaseBody();
                wanted = seen.arrival();
            });
        }
        if (wanted == null) {
            return List.of();
        }
        Optional<Message> found = take(wanted, transaction);
        wanted = found.isPresent() ? wanted : null;
        return found.stream().toList();
    }

    private Optional<Message> take(Message.Arrival seen, OpenTransaction transaction) {
        try {
            return rounds.queue.reader.receive(
                    new Selector.Among(List.of(seen.delivery().lookupId())), 0, seen.origin(), transaction);
        } catch (MessageQueueException e) {
            if (e.code() != ErrorCode.TRANSACTION_ABORTED) {
                throw e;
            }
            return Optional.empty(); // Its lookup id may mean another message by now. The next round will find it.
        }
    }

    @Override
    public void succeed(OpenTransaction transaction, boolean more) {
        transaction.complete();
        wanted = null;
    }

    @Override
    public boolean canSetAside() {
        return true;
    }

    @Override
    public String setAside(Message message, String reason, OpenTransaction transaction) {
        wanted = null;
        if (rounds.hasPoison) {
            return Feed.moveToPoison(message, reason, transaction);
        }
        transaction.abortUnseen();
        return "stays where it is";
    }
}
