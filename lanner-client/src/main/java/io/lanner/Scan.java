package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Peeks through a queue for the messages that pass a test, the most urgent first. A listener's threads take turns at it. */
final class Scan {
    private static final int LARGEST_PAGE = 1024;

    /** The last lookup id that it has passed, in each priority. Like the rest, it is for the thread whose turn it is. */
    final List<Long> passed = new ArrayList<>(Collections.nCopies(LookupIds.PRIORITIES, 0L));

    long skipped;

    private final QueueReader reader;
    private final Predicate<Message> test;
    private final ReentrantLock turn = new ReentrantLock();

    Scan(QueueReader reader, Predicate<Message> test) {
        this.reader = reader;
        this.test = test;
    }

    <T> T inTurn(Supplier<T> work) {
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            throw new MessageQueueException(ErrorCode.OPERATION_CANCELED, "interrupted while waiting for a message", e);
        }
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    /** Empty if nothing came for the timeout, or on an interrupt. */
    Optional<Message> next(long timeoutMs) {
        for (int size = 1; !Thread.currentThread().isInterrupted(); size = Math.min(4 * size, LARGEST_PAGE)) {
            List<Message.Arrival> page =
                    reader.look(new Selector.Unseen(List.copyOf(passed), 0), size, timeoutMs, Session.NO_ORIGIN);
            if (page.isEmpty()) {
                break;
            }
            for (Message.Arrival arrival : page) {
                Message message = reader.fetchIfStillThere(arrival);
                passed.set(
                        LookupIds.bandOf(arrival.delivery().lookupId()),
                        arrival.delivery().lookupId());
                if (message != null && test.test(message)) {
                    return Optional.of(message);
                }
                skipped++;
                if (message != null) {
                    message.releaseBody();
                }
            }
        }
        return Optional.empty();
    }
}
