package io.lanner.engine.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The latest increments as they were signed. A member that is no controller can pass on nothing else. */
public final class Recent {
    private static final int BYTES = 4 << 20;
    private static final int MOST = 256;

    /** Each checkpoint has these. */
    private static final int KEPT_BYTES = 32 << 10;

    private record Sized(Increment increment, int bytes) {}

    private final ArrayDeque<Sized> all = new ArrayDeque<>();
    private int bytes;

    /** Those that lead on from a version, up to that many and not far past that size. None if it is too old. */
    public List<Increment> after(long version, int most, int mostBytes) {
        List<Increment> found = new ArrayList<>();
        int left = mostBytes;
        for (Sized each : all) {
            if (each.increment().to() > version && found.size() < most && left > 0) {
                found.add(each.increment());
                left -= each.bytes();
            }
        }
        return found.isEmpty() || found.get(0).from() <= version ? found : List.of();
    }

    public List<Increment> latest() {
        return all.isEmpty() ? List.of() : List.of(all.getLast().increment());
    }

    void add(Increment increment, int size) {
        if (increment.signature().length() > 0) {
            all.add(new Sized(increment, size));
            bytes += size;
        }
        while (bytes > BYTES || all.size() > MOST) {
            bytes -= all.remove().bytes();
        }
    }

    List<Increment> worthKeeping() {
        List<Increment> kept = new ArrayList<>();
        int left = bytes;
        for (Sized each : all) {
            if (left <= KEPT_BYTES) {
                kept.add(each.increment());
            }
            left -= each.bytes();
        }
        return kept;
    }
}
