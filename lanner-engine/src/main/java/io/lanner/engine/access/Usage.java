package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** What one user holds, over all its connections and interfaces. Administrators have no limits here. Thread-safe. */
public final class Usage {
    /** Each is at most half of what the whole queue manager allows. */
    public enum Of {
        CONNECTIONS(8192, "connections"),
        TRANSACTIONS(8192, "open transactions"),
        UNCOMMITTED_OPERATIONS(Limits.TRANSACTION_OPERATIONS, "uncommitted operations"),
        LOCKS(Limits.TRANSACTION_OPERATIONS, "uncommitted receives"),
        LEASES(50_000, "leases"),
        WAITING_READS(16_384, "waiting reads");

        private final int limit;
        private final String words;

        Of(int limit, String words) {
            this.limit = limit;
            this.words = words;
        }
    }

    private final Map<Of, AtomicInteger> counts = new EnumMap<>(Of.class);
    volatile boolean limited;

    public Usage() {
        for (Of what : Of.values()) {
            counts.put(what, new AtomicInteger());
        }
    }

    static Usage limited() {
        Usage usage = new Usage();
        usage.limited = true;
        return usage;
    }

    /** Counts it, or fails and counts nothing. */
    public void take(Of what, int count) {
        if (countOf(what).addAndGet(count) > what.limit && limited && count > 0) {
            add(what, -count);
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_RESOURCES,
                    "one user's limit of " + what.limit + " " + what.words
                            + " is reached; end some, or share the work among more users");
        }
    }

    public void add(Of what, int change) {
        countOf(what).addAndGet(change);
    }

    public int room(Of what) {
        return limited ? what.limit - countOf(what).get() : Integer.MAX_VALUE;
    }

    boolean isConnected() {
        return countOf(Of.CONNECTIONS).get() > 0;
    }

    private AtomicInteger countOf(Of what) {
        return Objects.requireNonNull(counts.get(what));
    }
}
