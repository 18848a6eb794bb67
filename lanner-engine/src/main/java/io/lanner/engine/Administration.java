package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.ByteSizes;
import io.lanner.core.ErrorCode;
import io.lanner.core.ManagerStatus;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.QueueDefinition;
import io.lanner.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, changes, purges, deletes and describes queues. */
final class Administration {
    private static final int QUEUES_PER_PAGE = 1000;

    private final Context context;
    private final Catalog catalog;
    private final Messages messages;
    private final Dispatcher dispatcher;
    private final Purges purges;
    private final Fates fates;
    private final Guard guard;
    private final Instant startTime;

    Administration(Local local) {
        this.context = local.context();
        this.catalog = local.catalog();
        this.messages = local.messages();
        this.dispatcher = local.dispatcher();
        this.purges = local.purges();
        this.fates = local.fates();
        this.guard = local.guard();
        this.startTime = Instant.ofEpochMilli(context.time().wallMs());
    }

    Reply create(Caller caller, Request.CreateQueue request) {
        String path = catalog.pathToCreate(request.path());
        Queue existing = catalog.findByPath(path);
        if (existing == null) {
            Queue queue = catalog.create(path, null, request.options());
            if (!caller.name().equals(Trustees.OWNER)) {
                context.journal().apply(new AccessChange.Listed(queue.number, Guard.defaultList(queue, caller.name())));
            }
            return Reply.DONE;
        }
        String difference =
                request.orExisting() ? difference(existing.definition().settings(), request.options()) : "";
        if (difference != null) {
            throw new MessageQueueException(ErrorCode.QUEUE_EXISTS, existing.path() + " exists already" + difference);
        }
        return Reply.DONE;
    }

    Reply update(Request.UpdateQueue request) {
        QueueOptions options = request.options();
        Queue queue = catalog.resolve(request.path());
        if (queue.role != Queue.Role.JOURNAL || queue.journalled != null) {
            queue = catalog.resolveWhole(request.path(), "change");
        } else if (Stream.of(
                        options.label(),
                        options.quota(),
                        options.category(),
                        options.basePriority(),
                        options.journal(),
                        options.authenticate(),
                        options.privacy())
                .anyMatch(Optional::isPresent)) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_PROPERTY_VALUE,
                    "of " + queue.path() + " only the journal's quota and age can be set");
        }
        QueueDefinition old = queue.definition();
        if (options.isTransactional().orElse(old.transactional()) != old.transactional()) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_PROPERTY_VALUE,
                    "whether a queue is transactional is fixed when it is created; create another");
        }
        QueueDefinition changed =
                old.with(options.applyTo(old.settings()), context.time().wallMs());
        catalog.define(changed);
        return Reply.DONE;
    }

    Reply delete(Request.DeleteQueue request) {
        Queue queue = catalog.resolveWhole(request.path(), "delete");
        if (queue.leaving) {
            throw new MessageQueueException(
                    ErrorCode.SHARING_VIOLATION,
                    queue.path() + " is moving to another machine; delete it when it is there");
        } else if (queue.withParts().anyMatch(part -> part.promises > 0)) {
            throw new MessageQueueException(
                    ErrorCode.QUEUE_IN_DOUBT,
                    queue.path()
                            + " has a part in a prepared transaction; let that end, or see it with: lanner transaction list");
        }
        deleteWithParts(queue, " was deleted");
        return Reply.DONE;
    }

    /** Waiting readers are told its path and the news. */
    void deleteWithParts(Queue queue, String news) {
        queue.withParts().filter(part -> !part.equals(queue)).toList().forEach(part -> delete(part, news));
        delete(queue, news);
    }

    Reply purge(Request.PurgeQueue request) {
        Queue queue = catalog.resolve(request.path());
        messages.stir(queue);
        return new Reply.Count(
                purges.purge(queue, Purges.Cause.QUEUE_PURGED, queue.root().path()));
    }

    Reply list(Caller caller, Request.ListQueues request) {
        List<QueueInfo> page = new ArrayList<>();
        for (Queue queue : catalog.after(request.after())) {
            if (page.size() == QUEUES_PER_PAGE) {
                break;
            }
            boolean worthListing = isUsersOwn(queue)
                    || (queue.role != Queue.Role.OUTGOING && queue.role != Queue.Role.INTERNAL && queue.count() > 0);
            if (worthListing && guard.shows(caller, queue)) {
                page.add(queue.info(context.self()));
            }
        }
        return new Reply.Queues(page);
    }

    private static boolean isUsersOwn(Queue queue) {
        return queue.role == Queue.Role.ORDINARY && !queue.isSubqueue();
    }

    Reply status(int connections, int stuckQueues) {
        long outgoing = 0;
        long deadLetters = 0;
        int queues = 0;
        long count = 0;
        for (Queue queue : catalog.all()) {
            queues += isUsersOwn(queue) ? 1 : 0;
            outgoing += queue.role == Queue.Role.OUTGOING ? queue.count() : 0;
            deadLetters += queue.role == Queue.Role.DEAD_LETTERS ? queue.count() : 0;
            count += queue.count();
        }
        Store store = context.store();
        boolean full = store.isFull();
        Mandate mandate = context.settings().mandate();
        return new Reply.Status(new ManagerStatus(
                context.state().name(),
                context.state().id(),
                startTime,
                connections,
                queues,
                count,
                messages.bytes(),
                store.fileBytes(),
                store.freeBytes(),
                full,
                outgoing,
                stuckQueues,
                deadLetters,
                mandate == null ? List.of() : mandate.replicas()));
    }

    Reply giveWay(String replica) {
        Mandate mandate = context.settings().mandate();
        if (mandate == null) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "this queue manager has no replicas; see: lanner serve --replicas");
        }
        return new Reply.Text(mandate.giveWayTo(replica));
    }

    /** As in MSMQ, a subqueue goes when it is empty and nobody reads it. */
    void dropUnusedSubqueues() {
        for (Queue subqueue : catalog.subqueues()) {
            if (subqueue.count() == 0
                    && subqueue.promises == 0
                    && subqueue.readers.isEmpty()
                    && subqueue.readers.claimant == null) {
                catalog.delete(subqueue);
            }
        }
    }

    private void delete(Queue queue, String news) {
        dispatcher.failAll(queue, new MessageQueueException(ErrorCode.QUEUE_DELETED, queue.path() + news));
        for (long lookupId : List.copyOf(queue.locks.keySet())) {
            Item item = queue.stored.find(lookupId);
            if (item != null
                    && Objects.requireNonNull(queue.locks.get(lookupId)).owner().borrower != null) {
                fates.destroy(
                        queue,
                        item,
                        queue.root().path(),
                        Acknowledgment.OUTCOME_UNKNOWN,
                        "its queue was deleted while another machine was receiving it");
            }
        }
        messages.abandon(queue);
        purges.purge(queue, Purges.Cause.QUEUE_DELETED, queue.root().path());
        catalog.delete(queue);
    }

    private static @Nullable String difference(QueueSettings queue, QueueOptions wanted) {
        if (wanted.isTransactional().orElse(queue.transactional()) != queue.transactional()) {
            return " and is " + (queue.transactional() ? "" : "not ") + "transactional; use it so, or another name";
        }
        if (!wanted.label().orElse(queue.label()).equals(queue.label())) {
            return " with another label; leave the label out, or update the queue";
        }
        if (wanted.quota().orElse(queue.quota()) != queue.quota()) {
            String quota = queue.quota() == QueueOptions.NO_QUOTA
                    ? "no quota"
                    : "a quota of " + ByteSizes.format(queue.quota());
            return " with " + quota + "; leave the quota out, or update the queue";
        }
        return wanted.applyTo(queue).equals(queue)
                ? null
                : " with another category, base priority, journal, or need for signing or encryption; leave those out, or update the queue";
    }
}
