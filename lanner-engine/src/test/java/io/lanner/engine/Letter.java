package io.lanner.engine;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Terms;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One message with terms, on its way to one queue: what was done with it, what turned up, and whether the two agree. */
final class Letter {
    /** What its commit shares with others. Times are the fleet's, in milliseconds. */
    static final class Posting {
        long issuedMs;
        long answeredMs = Long.MAX_VALUE / 2;
        boolean together;
        boolean done;
    }

    final Posting posting;
    final Site from;
    final Site to;
    final String queue;
    final Envelope envelope;
    final List<Acknowledgment> acknowledgments = new ArrayList<>();
    final List<Acknowledgment> deadLetters = new ArrayList<>();
    int received;
    int rejected;
    int moves;
    int queueJournal;
    int machineJournal;
    boolean seen;
    boolean mayBePurged;

    Letter(Posting posting, Site from, Site to, String queue, Envelope envelope) {
        this.posting = posting;
        this.from = from;
        this.to = to;
        this.queue = queue;
        this.envelope = envelope;
    }

    Terms terms() {
        return envelope.terms();
    }

    boolean isLocal() {
        return from.equals(to);
    }

    /** A busy machine's clock runs a little ahead of the fleet's, so what it sends can seem older than it is. */
    long slackMs() {
        return isLocal() ? 0 : 25;
    }

    /** For when every queue has been drained. Returns how it ended; null if its sender asked for no trace of that. */
    @Nullable
    Acknowledgment check() {
        if (!posting.done) {
            require(
                    !seen && acknowledgments.isEmpty() && deadLetters.isEmpty() && machineJournal == 0,
                    "it left a trace, though refused");
            return null;
        }
        Set<Acknowledgment> ends = EnumSet.noneOf(Acknowledgment.class);
        ends.addAll(deadLetters);
        acknowledgments.stream()
                .filter(each -> each != Acknowledgment.REACH_QUEUE)
                .forEach(ends::add);
        if (received > 0) {
            ends.add(Acknowledgment.RECEIVE);
        }
        if (rejected > 0) {
            ends.add(Acknowledgment.RECEIVE_REJECTED);
        }
        require(ends.size() <= 1 && received + rejected <= 1, "it has more than one end");
        require(queueJournal == (queue.equals("plain") ? 0 : received), "its queue's journal is wrong");
        List<Acknowledgment> possible = Stream.of(Acknowledgment.values())
                .filter(end -> (ends.isEmpty() || ends.contains(end)) && isJust(end) && leavesTheseTraces(end))
                .toList();
        require(!possible.isEmpty(), ends.isEmpty() ? "lost" : "its traces do not fit its end");
        return ends.isEmpty() ? null : possible.get(0);
    }

    private boolean isJust(Acknowledgment end) {
        boolean exists = !queue.equals("missing");
        return switch (end) {
            case RECEIVE -> received == 1;
            case RECEIVE_REJECTED -> rejected == 1;
            case RECEIVE_TIMEOUT -> exists && terms().receiveMs() != Terms.NEVER;
            case REACH_QUEUE_TIMEOUT ->
                !isLocal() && !seen && Math.min(terms().reachMs(), terms().receiveMs()) != Terms.NEVER;
            case BAD_DESTINATION_QUEUE -> !exists;
            case QUEUE_PURGED -> exists && mayBePurged;
            default -> false;
        };
    }

    private boolean leavesTheseTraces(Acknowledgment end) {
        boolean arrived = end.type() != AcknowledgeType.NEGATIVE_ARRIVAL;
        List<Acknowledgment> told = (arrived ? Stream.of(Acknowledgment.REACH_QUEUE, end) : Stream.of(end))
                .filter(each -> (terms().acknowledge() & each.type().bit()) != 0)
                .toList();
        boolean dead = end == Acknowledgment.QUEUE_PURGED
                ? terms().deadLetters() == Terms.DeadLetters.ALWAYS
                : !end.isPositive() && terms().deadLetters() != Terms.DeadLetters.NEVER;
        boolean journalled = terms().journal() && (posting.together ? end == Acknowledgment.RECEIVE : arrived);
        return acknowledgments.equals(told)
                && deadLetters.size() == (dead ? 1 : 0)
                && machineJournal == (journalled ? 1 : 0);
    }

    void require(boolean promise, String breach) {
        Ledger.require(promise, () -> breach + ": " + this);
    }

    @Override
    public String toString() {
        return "message " + envelope.id().counter() + " from " + from.name() + " to " + to.path(queue)
                + (posting.together ? " in a transaction" : "") + " with " + terms() + ": received " + received
                + ", rejected " + rejected + ", told " + acknowledgments + ", dead " + deadLetters + ", journals "
                + queueJournal + " and " + machineJournal;
    }
}
