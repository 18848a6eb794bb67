package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Decides what is done with a message that has failed before. Shared by a listener's threads. */
final class Attempts {
    private static final int GIVEN_UP_IN_AN_OUTAGE = 3;
    private static final int REMEMBERED = 4096;

    enum Step {
        HANDLE,
        LAST_RESORT,
        SET_ASIDE
    }

    /** What comes next is settled at the failure, so a message that was kept through an outage is tried after it. */
    private record Failure(String reason, Step next) {}

    private final ListenerOptions options;
    private final Map<MessageId, Failure> failures = new ConcurrentHashMap<>();

    /** How many messages have used up their attempts since the last success, up to one more than are given up. */
    private final AtomicInteger spentInARow = new AtomicInteger();

    Attempts(ListenerOptions options) {
        this.options = options;
    }

    /** A listener that halts always tries first, or it could not be started again after the cause was mended. */
    Step stepFor(Message message, boolean canSetAside) {
        if (!message.isRedelivered() || !canSetAside || options.halts()) {
            return Step.HANDLE;
        }
        Failure last = failures.get(message.id());
        if (last != null) {
            return last.next();
        }
        int beyond = message.deliveryCount() - options.maxUnwitnessedAttempts();
        if (beyond <= 0 || !mayGiveUp()) {
            return Step.HANDLE;
        }
        // Within two, since a crash of the queue manager can add one to the count.
        return options.lastResort() != null && beyond <= 2 ? Step.LAST_RESORT : Step.SET_ASIDE;
    }

    private boolean mayGiveUp() {
        return spentInARow.updateAndGet(spent -> Math.min(spent, GIVEN_UP_IN_AN_OUTAGE) + 1) <= GIVEN_UP_IN_AN_OUTAGE;
    }

    boolean seesOutage() {
        return spentInARow.get() > GIVEN_UP_IN_AN_OUTAGE;
    }

    void onSuccess(Step step, List<Message> messages) {
        if (step == Step.HANDLE) {
            spentInARow.set(0);
        }
        if (!failures.isEmpty()) {
            messages.forEach(this::forget);
        }
    }

    /** Returns how long to wait. Throws if the listener is to halt. */
    Duration onFailure(Step step, Message message, Throwable cause, boolean canSetAside) {
        boolean hopeless = cause instanceof PoisonMessageException;
        String reason = hopeless
                ? String.valueOf(cause.getMessage())
                : "attempt " + message.deliveryCount() + " failed with " + cause;
        boolean spent = message.deliveryCount() >= options.maxAttempts();
        if ((hopeless || spent) && options.halts()) {
            throw new MessageQueueException(
                    ErrorCode.LISTENER_HALTED,
                    "halted at message " + message.id() + ", where " + reason.replaceAll("\\R", " ")
                            + "; mend the cause or move the message, and start again",
                    cause);
        }
        Step next = Step.HANDLE;
        if (canSetAside && (hopeless || step == Step.LAST_RESORT)) {
            next = Step.SET_ASIDE;
        } else if (canSetAside && spent && mayGiveUp()) {
            next = options.lastResort() == null ? Step.SET_ASIDE : Step.LAST_RESORT;
        }
        if (failures.size() >= REMEMBERED) {
            failures.clear();
        }
        Failure earlier = failures.get(message.id());
        failures.put(
                message.id(),
                new Failure(step == Step.LAST_RESORT && earlier != null ? earlier.reason() : reason, next));
        return next == Step.HANDLE ? options.backOff(message.deliveryCount()) : Duration.ZERO;
    }

    String reasonFor(Message message) {
        Failure last = failures.get(message.id());
        return last != null
                ? last.reason()
                : "it was delivered " + message.abortCount()
                        + " times and never committed; the last reader left no reason, and may have died";
    }

    void forget(Message message) {
        failures.remove(message.id());
    }
}
