package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.SystemKind;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.QueueDefinition;
import io.lanner.engine.state.State;
import io.lanner.engine.state.StoredQueue;
import java.util.Collection;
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

    private static final int REMEMBERED_ADDRESSES = 16_384;

    private final Context context;
    private final State state;
    private final MachineNames names;
    private final Journal journal;
    private final Map<Integer, Queue> byNumber = new HashMap<>();
    private final TreeMap<String, Queue> byFoldedPath = new TreeMap<>();
    private final Set<Queue> subqueues = new LinkedHashSet<>();

    /** Spares each send the parsing of its address. */
    private final Map<String, Queue> byAddress = new HashMap<>();

    Catalog(Context context, MachineNames names) {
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

    @Nullable
    Queue find(int number) {
        return byNumber.get(number);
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

    /** The same, for what only a whole queue allows. */
    Queue resolveWhole(String text, String action) {
        Queue queue = resolve(text);
        if (queue.isSubqueue()) {
            throw unsupported("cannot " + action + " the subqueue " + queue.path() + "; use its queue");
        }
        if (queue.role == Queue.Role.DEAD_LETTERS) {
            throw unsupported("cannot " + action + " " + queue.path() + "; it can only be read and purged");
        }
        return queue;
    }

    /** It comes to be when it is first needed. Call it only between two atomic changes. */
    Queue deadLetters(boolean transactional) {
        String path = Queue.Role.deadLetterPath(transactional);
        Queue queue = findByPath(path);
        return queue != null
                ? queue
                : create(path, null, QueueOptions.defaults().withTransactional(transactional));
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

    Queue create(String path, @Nullable Queue parent, QueueOptions options) {

        if (byNumber.size() >= Caps.QUEUES && !Queue.Role.isDeadLetterPath(path)) {
            throw Caps.reached(Caps.QUEUES, "queues", "delete some");
        }
        long nowMs = context.time().wallMs();
        int number = state.nextQueueNumber();
        journal.apply(new Change.QueueDefined(new QueueDefinition(
                number,
                parent == null ? 0 : parent.number,
                path,
                context.newUuid(),
                options.isTransactional().orElse(false),
                options.label().orElse(""),
                options.quota().orElse(QueueOptions.NO_QUOTA),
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
        if (existing != null) {
            return existing;
        }
        Queue created = create(path, parent, kind);
        journal.commit(); // One transaction can name more subqueues than its log entry has room to define.
        return created;
    }

    /** Call it once nothing refers to the queue's locks, waiters or express messages. */
    void delete(Queue queue) {
        journal.apply(new Change.QueueDeleted(queue.number));
        queue.deleted = true;
        queue.root().subqueues.remove(queue);
        subqueues.remove(queue);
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
        }
        return queue;
    }

    private Queue lookUp(Address address) {
        if (address instanceof Address.SystemQueue system && system.kind() != SystemKind.JOURNAL) {
            requireLocal(system.machine());
            return deadLetters(system.kind() == SystemKind.TRANSACTIONAL_DEAD_LETTER);
        }
        if (address instanceof Address.Named named && !named.journal()) {
            String path = localPath(named);
            Queue queue = findByPath(path);
            if (queue == null) {
                throw new MessageQueueException(
                        ErrorCode.QUEUE_NOT_FOUND,
                        "there is no queue " + path + "; create it first, or see the names with: lanner queue list");
            }
            return named.subqueue() == null ? queue : subqueue(queue, named.subqueue());
        }
        if (address instanceof Address.PublicId id && !id.journal()) {
            return only(
                    address, queue -> isPublic(queue) && queue.definition().id().equals(id.queue()));
        }
        if (address instanceof Address.PrivateId id && !id.journal()) {
            return only(
                    address,
                    queue -> !isPublic(queue)
                            && queue.number == id.number()
                            && state.id().equals(id.machine()));
        }
        if (address instanceof Address.Labelled labelled) {
            return only(
                    address,
                    queue -> isPublic(queue) && queue.definition().label().equals(labelled.label()));
        }
        throw unsupported("this version serves no address such as " + address + "; use a path");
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
