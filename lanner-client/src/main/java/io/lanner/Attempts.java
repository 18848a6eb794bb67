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
    private static final int POISONED_IN_AN_OUTAGE = 3;
    private static final int REMEMBERED = 4096;

    enum Step {
        HANDLE,
        LAST_RESORT,
        SET_ASIDE
    }

    private record Failure(String reason, boolean hopeless) {}

    private final ListenerOptions options;
    private final Map<MessageId, Failure> failures = new ConcurrentHashMap<>();
    private final AtomicInteger poisonedInARow = new AtomicInteger();

    Attempts(ListenerOptions options) {
        this.options = options;
    }

    /** A listener that halts always tries first, or it could not be started again after the cause was mended. */
    Step stepFor(Message message, boolean canSetAside) {
        if (!message.isRedelivered() || !canSetAside || options.halts()) {
            return Step.HANDLE;
        }
        int beyond = message.deliveryCount() - options.maxAttempts();
        Failure last = failures.get(message.id());
        if (last != null && last.hopeless()) {
            return Step.SET_ASIDE;
        }
        if (beyond <= 0 || poisonedInARow.get() >= POISONED_IN_AN_OUTAGE) {
            return Step.HANDLE;
        }
        // Within two, since a crash of the queue manager can add one to the count.
        return options.lastResort() != null && beyond <= 2 ? Step.LAST_RESORT : Step.SET_ASIDE;
    }

    void onSuccess(Step step, List<Message> messages) {
        if (step == Step.LAST_RESORT) {
            poisonedInARow.incrementAndGet();
        } else {
            poisonedInARow.set(0);
        }
        if (!failures.isEmpty()) {
            messages.forEach(message -> failures.remove(message.id()));
        }
    }

    /** Returns how long to wait. Throws if the listener is to halt. */
    Duration onFailure(Step step, Message message, Throwable cause, boolean canSetAside) {
        boolean hopeless = cause instanceof PoisonMessageException;
        String reason = hopeless
                ? String.valueOf(cause.getMessage())
                : "attempt " + message.deliveryCount() + " failed with " + cause;
        boolean last = hopeless || message.deliveryCount() >= options.maxAttempts();
        if (last && options.halts()) {
            throw new MessageQueueException(
                    ErrorCode.LISTENER_HALTED,
                    "halted at message " + message.id() + ", where " + reason.replaceAll("\\R", " ")
                            + "; mend the cause or move the message, and start again",
                    cause);
        }
        if (failures.size() >= REMEMBERED) {
            failures.clear();
        }
        Failure earlier = failures.get(message.id());
        failures.put(
                message.id(),
                step == Step.LAST_RESORT
                        ? new Failure(earlier == null ? reason : earlier.reason(), true)
                        : new Failure(reason, hopeless));
        if (step == Step.LAST_RESORT) {
            poisonedInARow.incrementAndGet();
        }
        return last && canSetAside && (hopeless || poisonedInARow.get() < POISONED_IN_AN_OUTAGE)
                ? Duration.ZERO
                : options.backOff(message.deliveryCount());
    }

    String reasonFor(Message message) {
        Failure last = failures.get(message.id());
        return last != null
                ? last.reason()
                : "it was delivered " + message.abortCount()
                        + " times and never committed; the last reader left no reason, and may have died";
    }

    void onSetAside(Message message) {
        Failure last = failures.remove(message.id());
        if (last == null || !last.hopeless()) {
            poisonedInARow.incrementAndGet();
        }
    }
}
