package io.lanner;

import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.address.SystemKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** This machine's two dead-letter queues. {@link Message#deadLetter()} says why a message is in one. */
public final class DeadLetters {
    /**
     * What a resend did.
     *
     * @param refused the destinations that have refused a message, each with the last reason. Those dead letters stay.
     */
    public record Resent(long count, Map<String, String> refused) {}

    private static final Set<ErrorCode> DESTINATIONS_FAULT = Set.of(
            ErrorCode.QUEUE_NOT_FOUND,
            ErrorCode.QUEUE_DELETED,
            ErrorCode.MACHINE_NOT_FOUND,
            ErrorCode.QUEUE_QUOTA_EXCEEDED,
            ErrorCode.ILLEGAL_QUEUE_PATH_NAME,
            ErrorCode.ILLEGAL_FORMAT_NAME,
            ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION);

    private final QueueManager manager;

    DeadLetters(QueueManager manager) {
        this.manager = manager;
    }

    /** {@code ./deadletter$}, for messages that were sent outside a transaction and failed on this machine. */
    public MessageQueue plain() {
        return queueOf(SystemKind.DEAD_LETTER);
    }

    /** {@code ./xactdeadletter$}, for messages that were sent here in a transaction, wherever they failed. */
    public MessageQueue transactional() {
        return queueOf(SystemKind.TRANSACTIONAL_DEAD_LETTER);
    }

    /** Resends all but those whose outcome is {@link Acknowledgment#OUTCOME_UNKNOWN}, which might arrive twice. */
    public Resent resend() {
        return resend(DeadLetters::isUndelivered);
    }

    /** False for a dead letter that its destination may have after all. */
    public static boolean isUndelivered(Message letter) {
        return letter.acknowledgment().orElse(null) != Acknowledgment.OUTCOME_UNKNOWN;
    }

    /** Sends each dead letter that passes the filter to its destination again, under its old id and with its time limits started afresh and what is left of its delay. It keeps its sender, and gains no right that this one lacks. */
    public Resent resend(Predicate<Message> filter) {
        manager.alone();
        Map<String, String> refused = new TreeMap<>();
        Set<String> closed = new HashSet<>();
        long count = 0;
        for (boolean together : new boolean[] {false, true}) {
            Mover mover = new Mover(together ? transactional() : plain(), true);
            Mover.Choice choice = mover.choosing(filter, letter -> {
                String destination = letter.delivery().provenance().destination();
                return closed.contains(destination) ? null : destination;
            });
            count += mover.moveAll(choice, Long.MAX_VALUE, together, (destination, failure) -> {
                if (DESTINATIONS_FAULT.contains(failure.code())) {
                    closed.add(destination);
                } else if (!Mover.MESSAGES_FAULT.contains(failure.code())) {
                    throw failure;
                }
                refused.put(destination, failure.getMessage());
            });
        }
        return new Resent(count, Collections.unmodifiableMap(refused));
    }

    private MessageQueue queueOf(SystemKind kind) {
        return manager.queue("./" + kind.pathName());
    }
}
