package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Work on many of a queue's messages. Immutable. It takes those that are there when it begins, in order and up to a thousand to a commit, and
 * leaves those that a receiver holds. However it ends, each message has been dealt with wholly or not at all.
 */
public final class Bulk {
    /** Hears of each step. What it throws ends the work there. */
    @FunctionalInterface
    public interface Progress {
        /** With how many more have been looked at, and dealt with. */
        void onStep(int examined, int done);
    }

    /** Deals with those of a page that have one target, and returns how many. */
    private interface Step {
        int take(List<Message.Arrival> chosen, String target);
    }

    private static final int PAGE = 1000;

    private final MessageQueue source;
    private final @Nullable Predicate<Message> filter;
    private final @Nullable List<Long> lookupIds;
    private final long limit;
    private final Progress progress;

    Bulk(MessageQueue source) {
        this(source, null, null, Long.MAX_VALUE, (examined, done) -> {});
    }

    private Bulk(
            MessageQueue source,
            @Nullable Predicate<Message> filter,
            @Nullable List<Long> lookupIds,
            long limit,
            Progress progress) {
        this.source = source;
        this.filter = filter;
        this.lookupIds = lookupIds;
        this.limit = limit;
        this.progress = progress;
    }

    /** Only those that pass the test. A body of over 1 MiB is fetched only if the test reads it, and is good only during the test. */
    public Bulk matching(Predicate<Message> test) {
        return new Bulk(
                source,
                filter == null ? Objects.requireNonNull(test, "test") : filter.and(test),
                lookupIds,
                limit,
                progress);
    }

    /** Only those with these lookup ids, of which there may be 10,000. */
    public Bulk among(Collection<Long> ids) {
        if (ids.size() > Limits.BATCH_MESSAGES || ids.stream().anyMatch(id -> id < 0 || id > LookupIds.BEYOND)) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "name at most " + Limits.BATCH_MESSAGES + " lookup ids, as messages have them");
        }
        return new Bulk(source, filter, List.copyOf(new TreeSet<>(ids)), limit, progress);
    }

    public Bulk limit(long most) {
        return new Bulk(source, filter, lookupIds, most, progress);
    }

    public Bulk reporting(Progress listener) {
        return new Bulk(source, filter, lookupIds, limit, listener);
    }

    /** As {@link MessageQueue#move(long, MessageQueue)} does with one. Like the next two, it returns how many. */
    public long moveTo(MessageQueue target) {
        Mover mover = new Mover(source);
        if (mover.moveTo(target.path()).isEmpty()) {
            target.checkDestination();
        }
        return walk(
                arrival -> target.path(),
                (chosen, path) -> take(chosen, false, (held, transaction) -> mover.move(held, path, transaction)));
    }

    /** Sends a recoverable copy of each, under a new id. */
    public long copyTo(MessageQueue target) {
        target.checkDestination();
        return walk(arrival -> target.path(), this::copy);
    }

    /** Destroys them as a purge would: none counts as received, and senders that have asked are told. */
    public long delete() {
        return walk(
                arrival -> "",
                (chosen, path) ->
                        take(chosen, false, (held, transaction) -> transaction.dispose(held, Disposal.PURGE)));
    }

    /** For a dead-letter queue, as {@link DeadLetters#resend(Predicate)} describes. */
    public DeadLetters.Resent resend() {
        Resending resending = new Resending(source);
        long count = walk(resending::destinationOf, resending::resend);
        return new DeadLetters.Resent(count, resending.refused());
    }

    /** The function says where a message goes; null leaves it. It ends although the messages may come back. */
    private long walk(Function<Message.Arrival, @Nullable String> targets, Step step) {
        source.manager.alone();
        long done = 0;
        for (long last : lastOfEachPriority()) {
            long from = LookupIds.startOfBand(LookupIds.bandOf(last));
            while (from <= last && done < limit) {
                List<Message.Arrival> page =
                        new ArrayList<>(source.reader.look(selectorFrom(from), PAGE, 0, Session.NO_ORIGIN));
                from = page.isEmpty()
                        ? Long.MAX_VALUE
                        : page.get(page.size() - 1).delivery().lookupId() + 1;
                page.removeIf(arrival -> arrival.delivery().lookupId() > last);
                long before = done;
                for (Map.Entry<String, List<Message.Arrival>> batch :
                        choose(page, targets, limit - done).entrySet()) {
                    try {
                        done += step.take(batch.getValue(), batch.getKey());
                    } catch (MessageQueueException e) {
                        throw done > 0 && limit < Long.MAX_VALUE ? partly(done, e) : e;
                    }
                }
                progress.onStep(page.size(), (int) (done - before));
            }
        }
        return done;
    }

    private Selector selectorFrom(long from) {
        return lookupIds == null
                ? new Selector.From(from)
                : new Selector.Among(lookupIds.stream().filter(id -> id >= from).toList());
    }

    private Map<String, List<Message.Arrival>> choose(
            List<Message.Arrival> page, Function<Message.Arrival, @Nullable String> targets, long most) {
        Map<String, List<Message.Arrival>> chosen = new LinkedHashMap<>();
        for (int i = 0, count = 0; i < page.size() && count < most; i++) {
            String target = passes(page.get(i)) ? targets.apply(page.get(i)) : null;
            if (target != null) {
                chosen.computeIfAbsent(target, path -> new ArrayList<>()).add(page.get(i));
                count++;
            }
        }
        return chosen;
    }

    private boolean passes(Message.Arrival arrival) {
        try {
            return filter == null || filter.test(source.reader.glance(arrival));
        } catch (MessageQueueException e) {
            if (QueueReader.hasGone(e)) {
                return false;
            }
            throw e;
        }
    }

    /** Asking again for as many would take too many. */
    private static MessageQueueException partly(long done, MessageQueueException cause) {
        return new MessageQueueException(
                cause.code(),
                MessageQueueException.Outcome.UNKNOWN,
                "after " + done + " messages had been dealt with: " + cause.getMessage(),
                cause);
    }

    private List<Long> lastOfEachPriority() {
        List<Long> lasts = new ArrayList<>();
        for (long upTo = LookupIds.BEYOND; upTo >= 0; ) {
            List<Message.Arrival> found = source.reader.look(new Selector.UpTo(upTo), 1, 0, Session.NO_ORIGIN);
            found.forEach(last -> lasts.add(0, last.delivery().lookupId()));
            upTo = found.isEmpty() ? -1 : LookupIds.startOfBand(LookupIds.bandOf(lasts.get(0))) - 1;
        }
        return lasts;
    }

    private int take(
            List<Message.Arrival> chosen, boolean together, BiConsumer<Message.Arrival, OpenTransaction> action) {
        return new Mover(source).takeAll(chosen, together, action);
    }

    private int copy(List<Message.Arrival> chosen, String target) {
        int copied = 0;
        try (OpenTransaction transaction = new OpenTransaction(source.manager, false)) {
            for (Message.Arrival arrival : chosen) {
                Message message = source.reader.fetchIfStillThere(arrival);
                if (message != null) {
                    try {
                        transaction.send(
                                target,
                                message.toBuilder()
                                        .express(false)
                                        .priority(arrival.envelope().priority())
                                        .build());
                        copied++;
                    } finally {
                        message.releaseBody();
                    }
                }
            }
            transaction.commit();
        }
        return copied;
    }
}
