package io.lanner.client;

import io.lanner.core.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls of a session that have no answer yet. Guarded by the session's lock. */
final class PendingCalls {
    private final Map<Long, Call> commands = new LinkedHashMap<>();
    private final Map<Long, Call> queries = new LinkedHashMap<>();
    private long bytes;
    private int expressCallbacks;
    private int durableCallbacks;
    private int readCallbacks;

    void add(Call call) {
        (call.isCommand() ? commands : queries).put(call.number, call);
        count(call, 1);
    }

    @Nullable
    Call remove(long number) {
        Call call = commands.remove(number);
        if (call == null) {
            call = queries.remove(number);
        }
        if (call != null) {
            count(call, -1);
        }
        return call;
    }

    private void count(Call call, int sign) {
        bytes += (long) sign * call.bytes;
        if (call.callback != null && !call.isCommand()) {
            readCallbacks += sign;
        } else if (call.callback != null && call.express) {
            expressCallbacks += sign;
        } else if (call.callback != null) {
            durableCallbacks += sign;
        }
    }

    @Nullable
    Call oldestCommand() {
        return commands.isEmpty() ? null : commands.values().iterator().next();
    }

    boolean isFull() {
        return commands.size() >= Limits.PENDING_CALLS || bytes >= Limits.PENDING_BYTES;
    }

    boolean hasCallbacks() {
        return expressCallbacks + durableCallbacks + readCallbacks > 0;
    }

    boolean hasCallbacks(boolean express) {
        return (express ? expressCallbacks : durableCallbacks) > 0;
    }

    /** A copy, in the order they were made. */
    List<Call> all() {
        List<Call> calls = new ArrayList<>(commands.values());
        calls.addAll(queries.values());
        if (calls.size() > 1) {
            calls.sort(Comparator.comparingLong(call -> call.number));
        }
        return calls;
    }
}
