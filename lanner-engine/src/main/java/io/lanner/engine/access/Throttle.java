package io.lanner.engine.access;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.store.Time;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Slows down guessing at passwords. Failures are counted for a name from an address, for the address, and for the name. A
 * name that has signed in from an address answers there only for its own failures, so strangers cannot lock it out.
 */
final class Throttle {
    private static final int FREE_FOR_BOTH = 5;
    private static final int FREE_FOR_EITHER = 100;
    private static final long FIRST_WAIT_NS = Duration.ofSeconds(1).toNanos();
    private static final long LONGEST_WAIT_NS = Duration.ofMinutes(15).toNanos();
    private static final long MEMORY_NS = Duration.ofHours(1).toNanos();
    private static final int REMEMBERED = 65_536;

    /** With one of the two null, it stands for any. */
    private record Key(@Nullable String user, @Nullable String address) {}

    private record Failures(int count, long lastNs) {}

    private final Time time;

    /** In the order of their last failure. */
    private final Map<Key, Failures> failures = new LinkedHashMap<>();

    private final Set<Key> familiar = new LinkedHashSet<>();

    Throttle(Time time) {
        this.time = time;
    }

    void check(String user, String address) {
        Key both = new Key(user, address);
        long waitNs = waitNs(both, FREE_FOR_BOTH);
        if (!familiar.contains(both)) {
            waitNs = Math.max(
                    waitNs,
                    Math.max(
                            waitNs(new Key(user, null), FREE_FOR_EITHER),
                            waitNs(new Key(null, address), FREE_FOR_EITHER)));
        }
        if (waitNs > 0) {
            throw new MessageQueueException(
                    ErrorCode.TOO_MANY_ATTEMPTS,
                    "too many sign-ins have failed; try again in " + (TimeUnit.NANOSECONDS.toSeconds(waitNs - 1) + 1)
                            + " s");
        }
    }

    /** An attempt counts as failed from its start, or many could be made at once. */
    void charge(String user, String address) {
        for (Key key : keys(user, address)) {
            Failures before = failures.remove(key);
            failures.put(key, new Failures(before == null ? 1 : before.count() + 1, time.elapsedNs()));
        }
        while (failures.size() > REMEMBERED) {
            failures.remove(failures.keySet().iterator().next());
        }
    }

    /** For an attempt that turned out not to be a wrong guess. */
    void refund(String user, String address) {
        keys(user, address)
                .forEach(key -> failures.computeIfPresent(
                        key,
                        (same, before) ->
                                before.count() == 1 ? null : new Failures(before.count() - 1, before.lastNs())));
    }

    void onSuccess(String user, String address) {
        Key both = new Key(user, address);
        failures.remove(both);
        if (familiar.add(both) && familiar.size() > REMEMBERED) {
            familiar.remove(familiar.iterator().next());
        }
    }

    void forgetOld() {
        Iterator<Failures> oldest = failures.values().iterator();
        while (oldest.hasNext() && time.elapsedNs() - oldest.next().lastNs() > MEMORY_NS) {
            oldest.remove();
        }
    }

    private static List<Key> keys(String user, String address) {
        return List.of(new Key(user, address), new Key(user, null), new Key(null, address));
    }

    private long waitNs(Key key, int free) {
        Failures so = failures.get(key);
        return so == null || so.count() < free
                ? 0
                : so.lastNs()
                        + Math.min(LONGEST_WAIT_NS, FIRST_WAIT_NS << Math.min(so.count() - free, 10))
                        - time.elapsedNs();
    }
}
