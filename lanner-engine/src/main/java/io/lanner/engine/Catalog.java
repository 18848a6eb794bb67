package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.SystemKind;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.QueueDefinition;
import io.lanner.engine.state.State;
import io.lanner.engine.state.StoredQueue;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The queues that exist, and which one an address means. */
final class Catalog {
    static final String JOURNAL_SUFFIX = "/" + SystemKind.JOURNAL.pathName();

    private static final String ERRANDS = QueueDefinition.INTERNAL + "errands";
    private static final String PREPARED = QueueDefinition.INTERNAL + "prepared";
    private static final int REMEMBERED_ADDRESSES = 16_384;
    private static final int AMBIGUOUS_SHOWN = 4;

    private final Context context;
    private final State state;
    private final MachineNames names;
    private final Gazetteer gazetteer;
    private final Journal journal;
    private final Agenda agenda;
    private final Map<Integer, Queue> byNumber = new HashMap<>();
    private final TreeMap<String, Queue> byFoldedPath = new TreeMap<>();
    private final Set<Queue> subqueues = new LinkedHashSet<>();
    private final Set<Queue> journals = new LinkedHashSet<>();
    private final Map<SystemKind, Queue> systemQueues = new EnumMap<>(SystemKind.class);
    private @Nullable Queue errands;
    private @Nullable Queue prepared;

    /** Spares each send the parsing of its address. */
    private final Map<String, Queue> byAddress = new HashMap<>();

    Catalog(Context context, MachineNames names, Gazetteer gazetteer, Agenda agenda) {
        this.gazetteer = gazetteer;
        this.agenda = agenda;
        this.names = names;
        this.context = context;
        this.state = context.state();
        this.journal = context.journal();
        state.queues().forEach(this::register);
    }

    /** Sorted by path. */
    Collection<Queue> all() {
        return byFoldedPath.values();
    }

    Collection<Queue> after(String path) {
        return byFoldedPath.tailMap(Address.fold(path), false).values();
    }

    /** A copy. */
    List<Queue> subqueues() {
        return List.copyOf(subqueues);
    }

    Collection<Queue> journals() {
        return journals;
    }

    /** By a number that a client gave. */
    @Nullable
    Queue find(int number) {
        Queue queue = findAny(number);
        return queue == null || queue.role == Queue.Role.OUTGOING ? null : queue;
    }

    /** The same, and an outgoing queue too. */
    @Nullable
    Queue findAny(int number) {
        Queue queue = byNumber.get(number);
        return queue == null || queue.role == Queue.Role.INTERNAL ? null : queue;
    }

    /** The queue at an address. As in MSMQ, a subqueue comes to be when it is first named. */
    Queue resolve(String text) {
        Queue queue = byAddress.get(text);
        if (queue != null && !queue.deleted) {
            return queue;
        }
        queue = lookUp(names.locate(text));
        if (Address.parse(text) instanceof Address.Named) { // A label can come to mean another queue.
            if (byAddress.size() >= REMEMBERED_ADDRESSES) {
                byAddress.clear();
            }
            byAddress.put(text, queue);
        }
        return queue;
    }

    /** The same, but for a subqueue it may give the queue that it belongs to, and makes none. */
    Queue resolveUnlessNew(String text) {
        Queue queue = byAddress.get(text);
        if (queue != null && !queue.deleted) {
            return queue;
        }
        return names.locate(text) instanceof Address.Named named && named.subqueue() != null
                ? resolve(localPath(named))
                : resolve(text);
    }

    /** The same, for what only a whole queue allows. */
    Queue resolveWhole(String text, String action) {
        Queue queue = resolve(text);
        if (queue.isSubqueue()) {
            throw unsupported("cannot " + action + " the subqueue " + queue.path() + "; use its queue");
        }
        if (queue.role != Queue.Role.ORDINARY) {
            throw unsupported("cannot " + action + " " + queue.path() + "; it can only be read and purged");
        }
        return queue;
    }

    static String pathOf(SystemKind kind) {
        return "./" + kind.pathName();
    }

    /** Like the next five, it comes to be when it is first needed. */
    Queue system(SystemKind kind) {
        Queue queue = systemQueues.get(kind);
        if (queue == null) {
            queue = findByPath(pathOf(kind));
            queue = queue != null ? queue : createOwn(pathOf(kind), kind == SystemKind.TRANSACTIONAL_DEAD_LETTER);
            systemQueues.put(kind, queue);
        }
        return queue;
    }

    Queue journalOf(Queue queue) {
        return queue.journal != null
                ? queue.journal
                : createOwn(queue.path() + JOURNAL_SUFFIX, queue.definition().transactional());
    }

    Queue scheduled(Queue queue) {
        return ownSubqueue(queue, Address.SCHEDULED);
    }

    Queue ownSubqueue(Queue queue, String name) {
        String path = queue.path() + ";" + name;
        Queue existing = findByPath(path);
        return existing != null ? existing : define(path, queue, subqueueOptions(queue));
    }

    private static QueueOptions subqueueOptions(Queue parent) {
        return QueueOptions.defaults().withTransactional(parent.definition().transactional());
    }

    Queue prepared() {
        return prepared != null ? prepared : createOwn(PREPARED, false);
    }

    Queue errands() {
        return errands != null ? errands : createOwn(ERRANDS, false);
    }

    boolean hasErrands() {
        return errands != null && errands.count() > 0;
    }

    /** One that the engine needs, and that no limit may refuse. */
    Queue createOwn(String path, boolean transactional) {
        return define(path, null, QueueOptions.defaults().withTransactional(transactional));
    }

    /** The standard path under which a queue would be created. */
    String pathToCreate(String text) {
        if (Address.parse(text) instanceof Address.Named named && named.subqueue() == null && !named.journal()) {
            return localPath((Address.Named) names.locate(text));
        }
        throw new MessageQueueException(
                ErrorCode.ILLEGAL_QUEUE_PATH_NAME,
                "cannot create " + text + "; give a queue's path, such as orders or ./private$/orders");
    }

    @Nullable
    Queue findByPath(String path) {
        return byFoldedPath.get(Address.fold(path));
    }

    /** Any user can cause temporary and outgoing queues. */
    void checkRoomForUsers() {
        if (byNumber.size() >= Caps.USERS_QUEUES) {
            throw Caps.reached(
                    Caps.USERS_QUEUES, "queues", "the rest are kept for administrators, who can delete some");
        }
    }

    Queue create(String path, @Nullable Queue parent, QueueOptions options) {
        checkRoom();
        return define(path, parent, options);
    }

    void checkRoom() {
        if (byNumber.size() >= Caps.QUEUES) {
            throw Caps.reached(Caps.QUEUES, "queues", "delete some");
        }
    }

    /** Makes a queue, or changes one. */
    Queue define(QueueDefinition definition) {
        Queue known = byNumber.get(definition.number());
        if (known != null && !known.definition().id().equals(definition.id())) {
            gazetteer.own.remove(known.definition().id());
        }
        journal.apply(new Change.QueueDefined(definition));
        if (known == null) {
            return register(state.queue(definition.number()));
        }
        gazetteer.note(known);
        return known;
    }

    private Queue define(String path, @Nullable Queue parent, QueueOptions options) {
        long nowMs = context.time().wallMs();
        return define(new QueueDefinition(
                state.nextQueueNumber(),
                parent == null ? 0 : parent.number,
                path,
                context.newUuid(),
                options.applyTo(QueueSettings.DEFAULTS),
                nowMs,
                nowMs));
    }

    Queue subqueue(Queue parent, String name) {
        String path = Address.parse(parent.path() + ";" + name).toString();
        if (!path.equals(parent.path() + ";" + name)) {
            throw new MessageQueueException(ErrorCode.ILLEGAL_QUEUE_PATH_NAME, "that is no name for a subqueue");
        }
        Queue existing = findByPath(path);
        return existing != null ? existing : create(path, parent, subqueueOptions(parent));
    }

    /** Call it once nothing refers to the queue's locks, waiters or express messages. */
    void delete(Queue queue) {
        journal.apply(new Change.QueueDeleted(queue.number));
        queue.deleted = true;
        gazetteer.note(queue);
        queue.root().subqueues.remove(queue);
        subqueues.remove(queue);
        journals.remove(queue);
        agenda.forget(queue);
        byNumber.remove(queue.number);
        byFoldedPath.remove(Address.fold(queue.path()));
    }

    private Queue register(StoredQueue stored) {
        Queue parent = byNumber.get(stored.definition().parent());
        Queue queue = new Queue(stored, parent);
        byNumber.put(queue.number, queue);
        byFoldedPath.put(Address.fold(queue.path()), queue);
        gazetteer.note(queue);
        if (parent != null) {
            parent.subqueues.add(queue);
            subqueues.add(queue);
        } else if (queue.role == Queue.Role.JOURNAL) {
            journals.add(queue);
            queue.journalled = findByPath(queue.path().substring(0, queue.path().length() - JOURNAL_SUFFIX.length()));
            if (queue.journalled != null) {
                queue.journalled.journal = queue;
            }
        } else if (queue.path().equals(ERRANDS)) {
            errands = queue;
        } else if (queue.path().equals(PREPARED)) {
            prepared = queue;
        }
        return queue;
    }

    private Queue lookUp(Address address) {
        if (address instanceof Address.SystemQueue system) {
            requireLocal(system.machine());
            return system(system.kind());
        }

        if (address instanceof Address.Named named) {
            String path = localPath(named);
            Queue queue = findByPath(path);
            if (queue == null) {
                throw new MessageQueueException(
                        ErrorCode.QUEUE_NOT_FOUND,
                        "there is no queue " + path + "; create it first, or see the names with: lanner queue list");
            }
            return named.subqueue() == null ? orJournal(queue, named.journal()) : subqueue(queue, named.subqueue());
        }
        if (address instanceof Address.PrivateId id) {
            requireLocal(Objects.requireNonNull(MachineNames.machineOf(id)));
            Queue queue = privateQueue(id.number());
            if (queue != null) {
                return orJournal(queue, id.journal());
            }
        } else if (address instanceof Address.Labelled labelled) {
            List<Listing.PublicQueue> found = gazetteer.labelled(labelled.label(), AMBIGUOUS_SHOWN + 1);
            if (!found.isEmpty()) {
                throw new MessageQueueException(
                        ErrorCode.ILLEGAL_QUEUE_PATH_NAME,
                        "several queues answer to " + address + " ("
                                + found.stream()
                                        .limit(AMBIGUOUS_SHOWN)
                                        .map(gazetteer::pathOf)
                                        .sorted()
                                        .collect(Collectors.joining(", "))
                                + (found.size() > AMBIGUOUS_SHOWN ? " and more" : "") + "); use a path");
            }
        } else if (address instanceof Address.DistributionList || address instanceof Address.NamedList) {
            throw unsupported(address + " is a distribution list, which can only be sent to");
        } else if (!(address instanceof Address.PublicId || address instanceof Address.MachineQueue)) {
            throw unsupported("this version serves no address such as " + address + "; use a path");
        }
        throw new MessageQueueException(
                ErrorCode.QUEUE_NOT_FOUND,
                "there is no queue " + address + "; see the public ones with: lanner directory find");
    }

    @Nullable
    Queue privateQueue(int number) {
        Queue queue = byNumber.get(number);
        return queue != null && queue.role == Queue.Role.ORDINARY && !queue.isSubqueue() && !queue.isPublic()
                ? queue
                : null;
    }

    private Queue orJournal(Queue queue, boolean journal) {
        return journal ? journalOf(queue) : queue;
    }

    private String localPath(Address.Named named) {
        requireLocal(named.machine());
        return new Address.Named(Machine.DOT, named.isPrivate(), named.name(), null, false).toString();
    }

    private void requireLocal(Machine machine) {
        if (!names.isThisMachine(machine)) {
            throw new MessageQueueException(
                    ErrorCode.MANAGED_ELSEWHERE,
                    "a queue of " + names.memberAt(machine).name() + " is managed only by that machine; ask it");
        }
    }

    /** For when this machine's name or addresses have changed. */
    void forgetAddresses() {
        byAddress.clear();
    }

    private static MessageQueueException unsupported(String message) {
        return new MessageQueueException(ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION, message);
    }
}
