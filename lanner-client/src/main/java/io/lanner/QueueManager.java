package io.lanner;

import io.lanner.client.Dialer;
import io.lanner.client.LocalDialer;
import io.lanner.client.PatchDialer;
import io.lanner.client.Session;
import io.lanner.client.Threads;
import io.lanner.client.UrlDialer;
import io.lanner.core.ErrorCode;
import io.lanner.core.ManagerStatus;
import io.lanner.core.Measures;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.ReplicaInfo;
import io.lanner.core.address.Address;
import io.lanner.core.wire.MeasuresReply;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program's access to a queue manager, over TCP or in its own JVM ({@code Embedded.open}). Thread-safe: one serves a
 * whole program. Every failure is a {@link MessageQueueException}.
 *
 * <p>A lost connection is reopened, also across a restart of the queue manager, and calls under way are repeated
 * without taking effect twice.
 */
public final class QueueManager implements AutoCloseable {
    private static final int COMPLETION_THREADS = 8;

    final Session session;
    final Outbound outbound;

    /** Finishes asynchronous reads, which may wait for the disk. Its threads come and go with the work. */
    final ThreadPoolExecutor completions = Threads.pool("lanner-reads", COMPLETION_THREADS);

    final ActiveBranches branches = new ActiveBranches(completions);

    private final Dialer dialer;
    private final Duration reconnectTimeout;
    private final Runnable afterClose;
    private final List<BooleanSupplier> outsideTransactions = new CopyOnWriteArrayList<>();
    private final Set<Listener> listeners = ConcurrentHashMap.newKeySet();

    @SuppressWarnings("ThreadLocalUsage") // Each manager guards only its own calls.
    private final ThreadLocal<@Nullable OpenTransaction> running = new ThreadLocal<>();

    /** Work that runs in a transaction. */
    @FunctionalInterface
    public interface Work<E extends Exception> {
        void run(Transaction transaction) throws E;
    }

    /** Work that runs in a transaction and has a result. */
    @FunctionalInterface
    public interface Computation<T, E extends Exception> {
        T run(Transaction transaction) throws E;
    }

    private QueueManager(Dialer dialer, Duration reconnectTimeout, Runnable afterClose) {
        this.dialer = dialer;
        this.reconnectTimeout = reconnectTimeout;
        this.session = new Session(dialer, reconnectTimeout);
        this.outbound = new Outbound(session);
        this.afterClose = afterClose;
    }

    /** Connects, as its owner, to the queue manager that runs in {@link DataDirectories#standard()}. */
    public static QueueManager connect() {
        return connect(DataDirectories.standard());
    }

    /** Connects, as its owner, to the queue manager that runs in a data directory. */
    public static QueueManager connect(Path dataDirectory) {
        return connect(dataDirectory, ConnectOptions.defaults());
    }

    public static QueueManager connect(Path dataDirectory, ConnectOptions options) {
        return over(new LocalDialer(dataDirectory), options.reconnectTimeout, () -> {});
    }

    /** Connects to {@code lanner://host:port} with {@link ConnectOptions#defaults()}. */
    public static QueueManager connect(URI url) {
        return connect(url, ConnectOptions.defaults());
    }

    public static QueueManager connect(URI url, ConnectOptions options) {
        return over(
                new UrlDialer(url, options.user, options.password, options.tls), options.reconnectTimeout, () -> {});
    }

    /** For Lanner's own modules; not part of the public API. */
    public static QueueManager over(Dialer dialer, Duration reconnectTimeout, Runnable afterClose) {
        return new QueueManager(dialer, reconnectTimeout, afterClose);
    }

    /**
     * Another member's queue manager, reached over this one's links. That one knows the user as {@code MACHINE/USER}, and judges
     * each call by its own rights. Close the result before this one.
     */
    public QueueManager on(String machine) {
        return over(new PatchDialer(dialer, machine), reconnectTimeout, () -> {});
    }

    /** Asks what only a queue's own machine can do, of whichever machine that is. */
    <T extends Reply> T manage(String path, Function<String, Request> request, Class<T> expected) {
        try {
            return session.call(request.apply(path), expected);
        } catch (MessageQueueException e) {
            if (e.code() != ErrorCode.MANAGED_ELSEWHERE) {
                throw e;
            }
        }
        Directory.Whereabouts place = directory().locate(path);
        try (QueueManager there = on(place.machine())) {
            return there.session.call(request.apply(place.pathThere()), expected);
        }
    }

    /** A queue by its path or format name. Only the address is checked here; the queue is looked up at each use. */
    public MessageQueue queue(String address) {
        return new MessageQueue(this, Address.parse(address).toString());
    }

    /** Two or more queues as one destination. A send reaches all of them under one id, or fails for all. */
    public MessageQueue queueList(String... addresses) {
        List<Address> members = Stream.of(addresses).map(Address::parse).toList();
        try {
            return queue(new Address.Multiple(members).toString());
        } catch (IllegalArgumentException e) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_FORMAT_NAME, "these queues make no list: " + e.getMessage(), e);
        }
    }

    /** Makes a queue that is not transactional. Fails if it exists. */
    public MessageQueue createQueue(String path) {
        return createQueue(path, QueueOptions.defaults());
    }

    public MessageQueue createQueue(String path, QueueOptions options) {
        return create(path, options, false);
    }

    /** Makes the queue unless it exists. */
    public MessageQueue ensureQueue(String path) {
        return ensureQueue(path, QueueOptions.defaults());
    }

    /** Makes the queue unless it exists. Fails if it exists and differs in something that the options state. */
    public MessageQueue ensureQueue(String path, QueueOptions options) {
        return create(path, options, true);
    }

    private MessageQueue create(String path, QueueOptions options, boolean orExisting) {
        MessageQueue queue = queue(path);
        manage(queue.path(), there -> new Request.CreateQueue(there, options, orExisting), Reply.Done.class);
        return queue;
    }

    public boolean exists(String address) {
        try {
            queue(address).info();
            return true;
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.QUEUE_NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    /** Destroys a queue, its subqueues and all their messages. Waiting readers fail, and so do their commits. */
    public void deleteQueue(String address) {
        manage(queue(address).path(), Request.DeleteQueue::new, Reply.Done.class);
    }

    /** Every queue that the user may see, and each such subqueue, journal and dead-letter queue that has messages, sorted by path. */
    public List<QueueInfo> queues() {
        return queues(".");
    }

    /** The same of another member, which has to be reachable. */
    public List<QueueInfo> queues(String machine) {
        return Pages.all(
                QueueInfo::path,
                after -> session.call(new Request.ListQueues(machine, after), Reply.Queues.class)
                        .queues());
    }

    /** Whom it acts as: {@code owner}, or a user's name. */
    public String user() {
        return session.user();
    }

    public Users users() {
        return new Users(session);
    }

    public Groups groups() {
        return new Groups(session);
    }

    public Tokens tokens() {
        return new Tokens(session);
    }

    /** This machine's enterprise. */
    public Machines machines() {
        return new Machines(this);
    }

    /** The enterprise's public queues, distribution lists, sites and controllers. */
    public Directory directory() {
        return new Directory(this);
    }

    /** What waits here for other machines. */
    public Outgoing outgoing() {
        return new Outgoing(this);
    }

    public DeadLetters deadLetters() {
        return new DeadLetters(this);
    }

    /** Sends a message or a body to a request's response queue, with the request's id as its correlation id. A body is written in the request's format. */
    public MessageId reply(Message request, Object reply) {
        return reply(request, reply, alone());
    }

    public MessageId reply(Message request, Object reply, Transaction transaction) {
        MessageQueue responses = queue(request.responseQueue()
                .orElseThrow(() -> new MessageQueueException(
                        ErrorCode.INSUFFICIENT_PROPERTIES, "the request names no response queue")));
        Formatter format = request.formatterFor(reply);
        return responses.send(
                (format == null ? responses : responses.withFormatter(format))
                        .builder(reply)
                        .correlationId(request.id())
                        .build(),
                transaction);
    }

    /** A new resource for a coordinator of external transactions, to enlist or to recover through. */
    public QueueXaResource xaResource() {
        return new QueueXaResource(this, null);
    }

    /** The same, whose first branch takes over a pending transaction with all that it has received and sent. */
    public QueueXaResource xaResource(Transaction transaction) {
        return new QueueXaResource(this, joinOpen(transaction));
    }

    public PreparedTransactions prepared() {
        return new PreparedTransactions(this);
    }

    public Triggers triggers() {
        return new Triggers(this);
    }

    public ManagerStatus status() {
        return session.call(new Request.GetStatus(), Reply.Status.class).status();
    }

    /**
     * Has the leader of a replicated queue manager give way, and waits until another serves. Calls that are under way follow it.
     *
     * @param replica the address of the one that is to lead, as {@link #status} shows it; empty for any that is up to date
     * @return the one that leads now
     */
    public ReplicaInfo handOver(String replica) {
        return new Handover(this).to(replica);
    }

    /** Counters and ages, for monitoring. */
    public Measures measures() {
        return measures("");
    }

    /** The same, with the queue of that standard path among those that are described, however shallow it is. */
    public Measures measures(String path) {
        return session.call(new OperatorRequest.Measure(path), MeasuresReply.class)
                .measures();
    }

    /** Starts a transaction that the caller must end. It costs nothing until it is used. */
    public Transaction begin() {
        return new OpenTransaction(this);
    }

    /**
     * Like {@link #begin}, for messages that share a commit only for speed. On their way to another machine each stands for
     * itself, so a queue there can take some while it has no room for all.
     */
    public Transaction beginBatch() {
        return new OpenTransaction(this, false);
    }

    /**
     * Runs the work in a new transaction, which commits on return and aborts on throw. A send or receive in it that
     * names no transaction is an error; pass {@link Transaction#none()} where that is meant.
     */
    public <E extends Exception> void inTransaction(Work<E> work) throws E {
        fromTransaction(transaction -> {
            work.run(transaction);
            return this;
        });
    }

    /** Like {@link #inTransaction}, and returns the work's result once the commit is on disk. */
    public <T, E extends Exception> T fromTransaction(Computation<T, E> work) throws E {
        if (running.get() != null) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE,
                    "transactions do not nest; use the running one, or begin() for one that stands alone");
        }
        try (OpenTransaction transaction = new OpenTransaction(this)) {
            return within(transaction, work);
        }
    }

    /** Runs the work and commits, unless the work has committed. If it throws, the transaction is left as it is. */
    <T, E extends Exception> T within(OpenTransaction transaction, Computation<T, E> work) throws E {
        running.set(transaction);
        T result;
        try {
            result = work.run(transaction);
        } finally {
            running.remove();
        }
        transaction.complete();
        return result;
    }

    /** For a framework with transactions of its own: while the test holds for a thread, its sends and receives have to name one, as inside {@link #inTransaction}. */
    public void requireNamedTransactionWhile(BooleanSupplier threadIsInTransaction) {
        outsideTransactions.add(threadIsInTransaction);
    }

    /** For a call that names no transaction. */
    Transaction alone() {
        if (running.get() != null
                || (!outsideTransactions.isEmpty()
                        && outsideTransactions.stream().anyMatch(BooleanSupplier::getAsBoolean))) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE,
                    "this call is inside a transaction and does not name it; pass the transaction, or"
                            + " Transaction.none() to act outside it");
        }
        return Transaction.none();
    }

    /** The transaction, checked as fit for use here; null for none. */
    @Nullable
    OpenTransaction join(Transaction transaction) {
        if (!(Objects.requireNonNull(transaction, "transaction") instanceof OpenTransaction open)) {
            return null;
        }
        if (!equals(open.manager)) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE, "the transaction belongs to another QueueManager than the queue");
        }
        open.checkPending();
        return open;
    }

    OpenTransaction joinOpen(Transaction transaction) {
        OpenTransaction open = join(transaction);
        if (open == null) {
            throw new MessageQueueException(ErrorCode.TRANSACTION_USAGE, "this call needs a transaction");
        }
        return open;
    }

    Listener start(Listener listener) {
        listeners.add(listener);
        listener.start();
        return listener;
    }

    void forget(Listener listener) {
        listeners.remove(listener);
    }

    /**
     * Waits for running handlers and pending sends, ends waiting reads, and aborts open transactions. Called from a
     * handler it waits for no handler, since two might wait for each other, and their messages go back.
     */
    @Override
    public void close() {
        try {
            listeners.forEach(Listener::stop); // All first, or the last would go on taking messages meanwhile.
            if (listeners.stream().noneMatch(Listener::runsThisThread)) {
                listeners.forEach(Listener::close);
            }
            session.close();
            completions.shutdown();
        } finally {
            afterClose.run();
        }
    }
}
