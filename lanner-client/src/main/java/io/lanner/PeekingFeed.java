package io.lanner;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows each message once and removes none. A message's delivery count is this watcher's own count of attempts at it. */
final class PeekingFeed implements Feed {
    /** What a listener's threads share. */
    static final class Watch {
        private final MessageQueue queue;
        private final Place place;
        private final Scan scan;

        /** Those that an earlier run had begun. */
        private final ConcurrentLinkedQueue<Long> leftOver;

        Watch(MessageQueue queue, String name, Predicate<Message> filter) {
            this.queue = queue;
            this.place = new Place(queue, name);
            this.scan = new Scan(queue.reader, filter);
            this.leftOver = new ConcurrentLinkedQueue<>(place.unfinished());
            Collections.copy(scan.passed, place.passed());
        }

        private Optional<Message> next() {
            Optional<Message> found = scan.next(QueueReader.FOR_EVER);
            found.ifPresent(message -> place.reach(message.lookupId(), scan.passed));
            return found;
        }
    }

    private final Watch watch;
    private @Nullable Long current;

    PeekingFeed(Watch watch) {
        this.watch = watch;
    }

    @Override
    public List<Message> next(OpenTransaction transaction) {
        current = current != null ? current : watch.leftOver.poll();
        Optional<Message> found =
                current == null ? watch.scan.inTurn(watch::next) : watch.queue.peekByLookupId(current);
        if (found.isEmpty()) {
            finish(transaction);
            return List.of();
        }
        current = found.get().lookupId();
        int attempt = watch.place.beginAttempt(current);
        current = attempt == 0 ? null : current;
        return attempt == 0 ? List.of() : List.of(found.get().atAttempt(attempt));
    }

    @Override
    public void succeed(OpenTransaction transaction, boolean more) {
        if (transaction.status() == Transaction.Status.PENDING) {
            finish(transaction);
            return;
        }
        transaction.complete();
        try (OpenTransaction own = new OpenTransaction(watch.queue.manager)) {
            finish(own);
        }
    }

    @Override
    public boolean canSetAside() {
        return true;
    }

    @Override
    public String setAside(Message message, String reason, OpenTransaction transaction) {
        finish(transaction);
        return "was passed over";
    }

    private void finish(OpenTransaction transaction) {
        if (current != null) {
            watch.place.finish(current, transaction);
            current = null;
        }
    }
}
