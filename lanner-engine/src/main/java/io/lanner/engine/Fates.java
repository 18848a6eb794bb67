package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.SystemKind;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What follows when a message enters a queue or leaves it: its timers, its copy in a journal or a dead-letter queue, and
 * its acknowledgments. All of it is part of the caller's log entry, and shares the message's record. What needs the
 * message's content, or another machine, is left in a queue for {@link Errands}.
 */
final class Fates {
    private final Context context;
    private final Notes notes;
    private final Catalog catalog;
    private final Messages messages;
    private final Agenda agenda;

    Fates(Context context, Catalog catalog, Messages messages, Agenda agenda) {
        this.context = context;
        this.notes = context.state().notes();
        this.catalog = catalog;
        this.messages = messages;
        this.agenda = agenda;
    }

    /** Puts a message in the queue that it was sent to. {@code committedMs} is by this machine's clock. */
    Item enter(Queue queue, Heading heading, long record, int marks, Provenance from, long committedMs, long nowMs) {
        long delayMs = heading.terms().delayMs();
        Item item = heading.toItem(
                messages.nextLookupId(queue, heading.priority()),
                record,
                delayMs == 0 ? nowMs : Math.max(1, committedMs + delayMs),
                delayMs == 0 ? marks : marks | Item.SCHEDULED,
                heading.expiresMs(committedMs),
                numberOf(from));
        messages.add(delayMs == 0 ? queue : catalog.scheduled(queue), item);
        if (item.isWatched()) {
            acknowledge(item, from.with(queue.path(), Acknowledgment.REACH_QUEUE, ""));
            if (from.local()) {
                onDelivered(item, queue.path());
            }
        }
        return item;
    }

    /** Has a step of its way reported, if its sender's machine has a report queue. The note's reason is the path. */
    void trace(Item item, Provenance from, String destination, UUID source, List<UUID> relays, UUID last) {
        if (!source.equals(last)
                && !context.listings().topology().of(source).reportQueue().isEmpty()) {
            List<UUID> path = Stream.of(List.of(source), relays, List.of(last))
                    .flatMap(List::stream)
                    .toList();
            copy(
                    catalog.errands(),
                    item,
                    numberOf(from.with(destination, Acknowledgment.REPORT, context.namesOf(path, Reports.STEP))),
                    0);
        }
    }

    /** For a message that was sent here, and that its queue's machine now has. */
    void onDelivered(Item item, String destination) {
        if (item.has(Item.JOURNAL) && (!item.has(Item.TRANSACTIONAL) || item.has(Item.ENCRYPTED))) {
            keep(item, Provenance.HERE.with(destination, null, ""));
        }
    }

    /** The queue that a move leads to, or null. Throws if the queue does not allow the disposal. */
    @Nullable
    Queue check(Queue queue, Disposal disposal) {
        if (disposal.keepsMessage() && queue.role != Queue.Role.ORDINARY) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    queue.path() + " has no subqueues and takes no rejections; receive the message");
        }
        if (disposal.kind() != Disposal.Kind.MOVE) {
            return null;
        }
        if (Address.fold(disposal.subqueue()).equals(Address.SCHEDULED)) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    "only a send with a delay puts a message in ;" + Address.SCHEDULED);
        }
        return disposal.subqueue().isEmpty() ? queue.root() : catalog.subqueue(queue.root(), disposal.subqueue());
    }

    /** Carries out a committed receive. The target is what {@link #check} gave. */
    void dispose(Queue queue, Item item, Disposal disposal, @Nullable Queue target) {
        if (target != null) {
            move(queue, item, target, affordable(disposal.reason()));
        } else if (disposal.kind() == Disposal.Kind.REJECT) {
            lose(
                    queue,
                    item,
                    queue.root().path(),
                    Acknowledgment.RECEIVE_REJECTED,
                    disposal.reason().isEmpty() ? "its receiver rejected it" : affordable(disposal.reason()));
        } else if (disposal.kind() == Disposal.Kind.PURGE) {
            destroy(queue, item, queue.root().path(), Acknowledgment.QUEUE_PURGED, "it was deleted from its queue");
        } else if (disposal.kind() == Disposal.Kind.FORWARD) {
            messages.remove(queue, item);
        } else {
            receive(queue, item);
        }
    }

    void receive(Queue queue, Item item) {
        messages.countReceive(queue);
        // On a full disk an express message is not worth a record of the reserve.
        if (queue.keepsJournal() && (item.isStored() || !context.store().isFull())) {
            copy(catalog.journalOf(queue.root()), item, item.note(), 0);
        }
        if (item.isWatched()) {
            Provenance from = notes.of(item).with(queue.root().path(), null, "");
            acknowledge(item, from.with(from.destination(), Acknowledgment.RECEIVE, ""));
            if (item.has(Item.JOURNAL) && item.has(Item.TRANSACTIONAL) && !item.has(Item.ENCRYPTED)) {
                keepAtSource(item, from);
            }
        }
        messages.remove(queue, item);
    }

    /** Within a queue and its subqueues. That ends a delay. */
    void move(Queue queue, Item item, Queue target, String reason) {
        if (item.has(Item.SCHEDULED)) {
            messages.add(
                    target,
                    item.released(
                            messages.nextLookupId(target, item.priority()),
                            context.time().wallMs()));
            messages.remove(queue, item);
        } else {
            messages.move(queue, item, target, numberOf(notes.of(item).with("", null, reason)));
        }
    }

    boolean hasExpired(Queue queue, Item item) {
        return item.expiresMs() != 0
                && queue.role == Queue.Role.ORDINARY
                && item.expiresMs() <= context.time().wallMs();
    }

    void expire(Queue queue, Item item) {
        lose(queue, item, queue.root().path(), Acknowledgment.RECEIVE_TIMEOUT, "its time to be received ran out");
    }

    /** Removes a message that has failed. */
    void lose(Queue queue, Item item, String destination, Acknowledgment failure, String reason) {
        Provenance known = notes.of(item);
        if (!item.has(Item.RETURNING)) {
            fail(item, known.with(destination, failure, reason), !item.has(Item.NEVER_DEAD_LETTER));
        } else if (known.outcome() != null) {
            keep(item, known);
        }
        messages.remove(queue, item);
    }

    /** For a message from MSMQ that never enters a queue. */
    void refuseForeign(Item item, Provenance why) {
        fail(item, why, true);
    }

    /** Has its final acknowledgment sent. A message from MSMQ that wants one has the wishes for a journal and for every dead letter. */
    void answerForeign(Item item, Provenance note) {
        copy(catalog.errands(), item, numberOf(note), Item.RETURNING);
    }

    /** Removes one that somebody has asked to destroy. */
    void destroy(Queue queue, Item item, String destination, Acknowledgment failure, String reason) {
        if (item.isWatched()) {
            fail(item, notes.of(item).with(destination, failure, reason), item.has(Item.ALWAYS_DEAD_LETTER));
        }
        messages.remove(queue, item);
    }

    /** Copies it to this machine's journal or, if the note tells of a failure, to its dead-letter queue. */
    void keep(Item item, Provenance note) {
        copy(catalog.system(homeOf(item, note)), item, numberOf(note), 0);
    }

    static SystemKind homeOf(Item item, Provenance note) {
        return note.outcome() == null
                ? SystemKind.JOURNAL
                : item.has(Item.TRANSACTIONAL) ? SystemKind.TRANSACTIONAL_DEAD_LETTER : SystemKind.DEAD_LETTER;
    }

    private void fail(Item item, Provenance verdict, boolean deadLetter) {
        Provenance note = item.has(Item.DOUBTFUL)
                ? verdict.with(
                        verdict.destination(),
                        Acknowledgment.OUTCOME_UNKNOWN,
                        verdict.reason() + "; it may have arrived before the redirect")
                : verdict;
        acknowledge(item, note);
        if (deadLetter && item.has(Item.TRANSACTIONAL)) {
            keepAtSource(item, note);
        } else if (deadLetter) {
            keep(item, note);
        }
    }

    /** One that came encrypted stays here, as its sender's disk must not hold it in the clear. */
    private void keepAtSource(Item item, Provenance note) {
        if (note.isForeign()) {
            if (item.has(Item.JOURNAL)) {
                answerForeign(item, note);
            }
            // Nothing shows that MSMQ still has its copy.
            if (note.outcome() != null && !note.outcome().isPurge()) {
                keep(item, note);
            }
        } else if (note.local() || item.has(Item.ENCRYPTED)) {
            keep(item, note);
        } else {
            copy(catalog.errands(), item, numberOf(note), Item.RETURNING);
        }
    }

    private void acknowledge(Item item, Provenance note) {
        if (item.wants(Objects.requireNonNull(note.outcome()))) {
            copy(catalog.errands(), item, numberOf(note), 0);
        }
    }

    private void copy(Queue target, Item item, int note, int flags) {
        Item copy = messages.stored(item)
                .copy(
                        messages.nextLookupId(target, item.priority()),
                        context.time().wallMs(),
                        note);
        messages.add(target, copy.withFlags(copy.flags() | flags));
        if (target.role == Queue.Role.JOURNAL
                && target.bytes() > target.retention().journalQuota()) {
            agenda.journals.add(target);
        }
    }

    /** Each different reason takes memory for as long as a message has it. */
    private String affordable(String reason) {
        return reason.isEmpty() || notes.size() < Caps.NOTES
                ? reason
                : "too many different reasons are kept to add this one";
    }

    private int numberOf(Provenance note) {
        return notes.numberOf(note, context.journal());
    }
}
