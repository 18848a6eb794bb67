package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Peeks through a queue for the messages that pass a test, the most urgent first. A listener's threads take turns at it. */
final class Scan {
    private static final int LARGEST_PAGE = 1024;
    /** How long the rest of a page serves, and so how long a more urgent message can go unnoticed. */
    private static final long FRESH_NS = 10_000_000;

    private static final int REMEMBERED = 65_536;

    /** The last lookup id that it has passed, in each priority. Like the rest, it is for the thread whose turn it is. */
    final List<Long> passed = new ArrayList<>(Collections.nCopies(LookupIds.PRIORITIES, 0L));

    /** The same for all earlier rounds. */
    private final long[] furthest = new long[LookupIds.PRIORITIES];

    /**
     * How long this round has spent on messages that an earlier one had passed. New ones do not count, or a steady stream of them could
     * put off the next round for ever.
     */
    long skippingNs;

    /** Large messages that failed the test, which are too dear to fetch in each round. */
    private Set<Long> refused = new HashSet<>();

    private Set<Long> refusedBefore = Set.of();
    private int pageSize = 1;
    private final ArrayDeque<Message.Arrival> page = new ArrayDeque<>();
    private long pageNs;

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

    void rewind() {
        page.clear();
        Arrays.setAll(furthest, band -> Math.max(furthest[band], passed.get(band)));
        Collections.fill(passed, 0L);
        skippingNs = 0;
        refusedBefore = refused;
        refused = new HashSet<>();
    }

    /** Looks through one page, for which it waits up to the timeout. */
    Optional<Message> next(long timeoutMs) {
        long startNs = System.nanoTime();
        if (page.isEmpty() || startNs - pageNs > FRESH_NS) {
            pageSize = page.isEmpty() ? Math.min(2 * pageSize, LARGEST_PAGE) : Math.max(1, pageSize / 4);
            page.clear();
            if (!page.addAll(look(0))) {
                page.addAll(look(timeoutMs));
                startNs = System.nanoTime();
            }
            pageNs = System.nanoTime();
        }
        for (Message.Arrival arrival; (arrival = page.poll()) != null; ) {
            Optional<Message> match = examine(arrival);
            long lookupId = arrival.delivery().lookupId();
            passed.set(LookupIds.bandOf(lookupId), lookupId);
            if (match.isPresent()) {
                return match;
            }
            long nowNs = System.nanoTime();
            skippingNs += lookupId <= furthest[LookupIds.bandOf(lookupId)] ? nowNs - startNs : 0;
            startNs = nowNs;
        }

        return Optional.empty();
    }

    private List<Message.Arrival> look(long timeoutMs) {
        return reader.look(new Selector.Unseen(List.copyOf(passed), 0), pageSize, timeoutMs, Session.NO_ORIGIN);
    }

    private Optional<Message> examine(Message.Arrival arrival) {
        long lookupId = arrival.delivery().lookupId();
        Message message = refusedBefore.contains(lookupId) ? null : reader.fetchIfStillThere(arrival);
        if (message != null && test.test(message)) {
            return Optional.of(message);
        }
        if (refused.size() < REMEMBERED && (message == null || message.bodySize() > Limits.INLINE_BODY_BYTES)) {
            refused.add(lookupId);
        }
        if (message != null) {
            message.releaseBody();
        }
        return Optional.empty();
    }
}
