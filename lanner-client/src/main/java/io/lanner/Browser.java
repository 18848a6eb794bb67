package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.wire.Selector;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Peeks through a queue a page at a time. Pages start small, for a caller that wants only the first few. */
final class Browser implements Iterator<Message> {
    private static final int FIRST_PAGE = 16;
    private static final int LARGEST_PAGE = 4096;

    private final QueueReader reader;
    private final LongFunction<Selector> from;
    private Iterator<Message.Arrival> page = Collections.emptyIterator();
    private int pageSize = FIRST_PAGE;
    private long nextLookupId;
    private @Nullable Message next;

    Browser(QueueReader reader, LongFunction<Selector> from) {
        this.reader = reader;
        this.from = from;
    }

    Stream<Message> stream() {
        return StreamSupport.stream(
                Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED | Spliterator.NONNULL), false);
    }

    @Override
    public boolean hasNext() {
        while (next == null && (page.hasNext() || turnPage())) {
            Message.Arrival arrival = page.next();
            nextLookupId = arrival.delivery().lookupId() + 1;
            next = reader.fetchIfStillThere(arrival);
        }
        return next != null;
    }

    @Override
    public Message next() {
        Message message = hasNext() ? next : null;
        if (message == null) {
            throw new NoSuchElementException();
        }
        next = null;
        return message;
    }

    private boolean turnPage() {
        page = reader.look(from.apply(nextLookupId), pageSize, 0, Session.NO_ORIGIN)
                .iterator();
        pageSize = Math.min(4 * pageSize, LARGEST_PAGE);
        return page.hasNext();
    }
}
