package io.lanner;

import io.lanner.core.Acknowledgment;
import io.lanner.core.address.SystemKind;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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
        Map<String, String> refused = new TreeMap<>();
        long count = 0;
        for (MessageQueue letters : List.of(plain(), transactional())) {
            Resent resent = letters.bulk().matching(filter).resend();
            count += resent.count();
            refused.putAll(resent.refused());
        }
        return new Resent(count, Collections.unmodifiableMap(refused));
    }

    private MessageQueue queueOf(SystemKind kind) {
        return manager.queue("./" + kind.pathName());
    }
}
