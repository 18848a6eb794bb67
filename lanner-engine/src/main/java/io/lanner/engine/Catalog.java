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
import io.lanner.engine.state.QueueDefinition;
import io.lanner.engine.state.State;
import io.lanner.engine.state.StoredQueue;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The queues that exist, and which one an address means. */
final class Catalog {

    static final String JOURNAL_SUFFIX = "/" + SystemKind.JOURNAL.pathName();

    private static final String ERRANDS = QueueDefinition.INTERNAL + "errands";
    private static final String PREPARED = QueueDefinition.INTERNAL + "prepared";
    private static final int REMEMBERED_ADDRESSES = 16_384;

    private final Context context;
    private final State state;
    private final MachineNames names;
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

    Catalog(Context context, MachineNames names, Agenda agenda) {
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
        Queue queue = byNumber.get(number);
        return queue == null || queue.role == Queue.Role.INTERNAL || queue.role == Queue.Role.OUTGOING ? null : queue;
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
        Address address = Address.parse(text);
        queue = lookUp(address);
        if (address instanceof Address.Named) { // A label can come to mean another queue.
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
        return Address.parse(text) instanceof Address.Named named && named.subqueue() != null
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

    /** Like the next four, it comes to be when it is first needed. */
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
        String path = queue.path() + ";" + Address.SCHEDULED;
        Queue existing = findByPath(path);
        return existing != null
                ? existing
                : define(
                        path,
                        queue,
                        QueueOptions.defaults()
                                .withTransactional(queue.definition().transactional()));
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
            return localPath(named);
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

        if (byNumber.size() >= Caps.QUEUES) {
            throw Caps.reached(Caps.QUEUES, "queues", "delete some");
        }
        return define(path, parent, options);
    }

    private Queue define(String path, @Nullable Queue parent, QueueOptions options) {
        long nowMs = context.time().wallMs();
        int number = state.nextQueueNumber();
        journal.apply(new Change.QueueDefined(new QueueDefinition(
                number,
                parent == null ? 0 : parent.number,
                path,
                context.newUuid(),
                options.applyTo(QueueSettings.DEFAULTS),
                nowMs,
                nowMs)));
        return register(state.queue(number));
    }

    Queue subqueue(Queue parent, String name) {
        String path = Address.parse(parent.path() + ";" + name).toString();
        if (!path.equals(parent.path() + ";" + name)) {
            throw new MessageQueueException(ErrorCode.ILLEGAL_QUEUE_PATH_NAME, "that is no name for a subqueue");
        }
        Queue existing = findByPath(path);
        QueueOptions kind =
                QueueOptions.defaults().withTransactional(parent.definition().transactional());
        return existing != null ? existing : create(path, parent, kind);
    }

    /** Call it once nothing refers to the queue's locks, waiters or express messages. */
    void delete(Queue queue) {
        journal.apply(new Change.QueueDeleted(queue.number));
        queue.deleted = true;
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
        if (address instanceof Address.MachineQueue system && system.machine().equals(state.id())) {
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
        if (address instanceof Address.PublicId id) {
            return orJournal(
                    only(
                            address,
                            queue -> isPublic(queue) && queue.definition().id().equals(id.queue())),
                    id.journal());
        }
        if (address instanceof Address.PrivateId id) {
            return orJournal(
                    only(
                            address,
                            queue -> !isPublic(queue)
                                    && queue.number == id.number()
                                    && state.id().equals(id.machine())),
                    id.journal());
        }
        if (address instanceof Address.Labelled labelled) {
            return only(
                    address,
                    queue -> isPublic(queue)
                            && queue.definition().settings().label().equals(labelled.label()));
        }
        throw unsupported("this version serves no address such as " + address + "; use a path");
    }

    private Queue orJournal(Queue queue, boolean journal) {
        return journal ? journalOf(queue) : queue;
    }

    private Queue only(Address address, Predicate<Queue> test) {
        List<Queue> found = all().stream()
                .filter(queue -> !queue.isSubqueue() && queue.role == Queue.Role.ORDINARY && test.test(queue))
                .toList();
        if (found.isEmpty()) {
            throw new MessageQueueException(ErrorCode.QUEUE_NOT_FOUND, "there is no queue " + address);
        }
        if (found.size() > 1) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_QUEUE_PATH_NAME, found.size() + " queues answer to " + address + "; use a path");
        }
        return found.get(0);
    }

    private static boolean isPublic(Queue queue) {
        return Address.parse(queue.path()) instanceof Address.Named named && !named.isPrivate();
    }

    private String localPath(Address.Named named) {
        requireLocal(named.machine());
        return new Address.Named(Machine.DOT, named.isPrivate(), named.name(), null, false).toString();
    }

    private void requireLocal(Machine machine) {
        if (!names.isThisMachine(machine)) {
            throw unsupported("a queue of " + names.memberAt(machine).name()
                    + " is managed only there; run the command on that machine");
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
