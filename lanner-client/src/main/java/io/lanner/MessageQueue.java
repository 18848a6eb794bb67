package io.lanner;

import static io.lanner.QueueReader.millis;

import io.lanner.client.Keys;
import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.address.Address;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Read.Mode;
import io.lanner.core.wire.Selector;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A queue, by its address. Immutable and thread-safe; it holds nothing and needs no closing.
 *
 * <p>Whatever is sent is either a {@link Message} or a body, as {@link MessageBuilder#body(Object)} describes.
 *
 * <p>A receive without a transaction removes the message before the program has worked on it. Where that work must
 * not be lost, use {@link #listen} or a transaction.
 */
public final class MessageQueue implements Iterable<Message> {
    final QueueManager manager;
    private final String path;
    final QueueWriter writer;
    final QueueReader reader;

    MessageQueue(QueueManager manager, String path) {
        this(manager, path, null, null, () -> 0);
    }

    private MessageQueue(
            QueueManager manager,
            String path,
            @Nullable Formatter formatter,
            @Nullable Consumer<MessageBuilder> defaults,
            LongSupplier claim) {
        this.manager = manager;
        this.path = path;
        this.writer = new QueueWriter(manager, path, formatter, defaults);
        this.reader = new QueueReader(manager, path, formatter, claim);
    }

    /** The address in its standard form, such as {@code ./private$/orders}. */
    public String path() {
        return path;
    }

    /** The address as an MSMQ format name that other machines can use, such as {@code DIRECT=OS:store-7\private$\orders}. */
    public String formatName() {
        return Address.parse(Relocation.fromAfar(manager.status().name(), namedPath()))
                .formatName();
    }

    /** The same queue, writing objects with this formatter, and reading with it those that it knows. */
    public MessageQueue withFormatter(Formatter formatter) {
        return new MessageQueue(manager, path, formatter, writer.defaults, reader.claim);
    }

    /** The same queue, where these properties are set for each body that is sent. A {@link Message} is sent as it is. */
    public MessageQueue withDefaults(Consumer<MessageBuilder> properties) {
        return new MessageQueue(manager, path, writer.formatter, properties, reader.claim);
    }

    MessageQueue withClaim(LongSupplier claim) {
        return new MessageQueue(manager, path, writer.formatter, writer.defaults, claim);
    }

    /** One of its subqueues, with the same formatter. It is there as soon as a message is moved to it. */
    public MessageQueue subqueue(String name) {
        return relative(";" + name);
    }

    /** The subqueue where messages wait out their delay. Receiving or purging them there cancels them. */
    public MessageQueue scheduled() {
        return subqueue(Address.SCHEDULED);
    }

    /** The copies of received messages, which it keeps if {@link QueueOptions#withJournal} says so. */
    public MessageQueue journal() {
        return relative(";JOURNAL");
    }

    /** A label or an id has to be looked up. */
    private String namedPath() {
        return Relocation.machineOf(Address.parse(path)) != null ? path : info().path();
    }

    private MessageQueue relative(String suffix) {
        return new MessageQueue(
                manager, Address.parse(namedPath() + suffix).toString(), writer.formatter, null, () -> 0);
    }

    /**
     * Returns once the message is on this machine's disk, or for an express one, in the queue. One for another machine
     * then travels by itself. If the connection is lost while a body
     * of over 1 MiB is on its way, the call fails with {@link ErrorCode#TRANSACTION_ABORTED} and can be repeated.
     */
    public MessageId send(Object message) {
        return send(message, manager.alone());
    }

    /** Sends when the transaction commits. */
    public MessageId send(Object message, Transaction transaction) {
        return writer.send(message, transaction);
    }

    public MessageId send(Object message, String label) {
        return send(message, label, manager.alone());
    }

    public MessageId send(Object message, String label, Transaction transaction) {
        return send(builder(message).label(label).build(), transaction);
    }

    /** Starts a message with that body, and this queue's formatter and defaults; or a copy of a {@link Message}. */
    public MessageBuilder builder(Object message) {
        return writer.builderOf(message);
    }

    /**
     * Sends without waiting for the disk. Messages enter the queue in the order of the calls; one that is refused does
     * not stop the next. The call waits only while 8,192 sends or 16 MiB are unanswered, or as many wait for their
     * callbacks, or to stream a large body. Futures complete on one thread of the client's, so a callback must wait
     * neither for another future nor for the sender.
     */
    public CompletableFuture<MessageId> sendAsync(Object message) {
        return writer.sendAsync(message);
    }

    /**
     * Sends unless this queue has taken a message under the same key, which it remembers for at least seven days. So
     * a program that crashed, or met {@link MessageQueueException.Outcome#UNKNOWN}, can simply send again.
     *
     * @return the id of the message that was taken first
     */
    public MessageId sendOnce(String idempotencyKey, Object message) {
        return writer.sendOnce(idempotencyKey, message);
    }

    /** Where {@link Transaction#advance} last left a key. It is remembered for at least seven days from then. */
    public ProducerPosition position(String idempotencyKey) {
        Request.GetMark request = new Request.GetMark(path, Keys.ofPosition(idempotencyKey));
        Mark mark = manager.session.call(request, Reply.Marked.class).mark();
        return new ProducerPosition(mark.position(), mark.note1());
    }

    /**
     * Sends a message that names {@code responses} as its response queue, and waits there for the message whose correlation id is
     * its id. Many callers can share that queue. A reply that comes after the timeout stays in it.
     *
     * @see QueueManager#reply
     */
    public Optional<Message> request(Object message, MessageQueue responses, Duration timeout) {
        long timeoutMs = millis(timeout);
        return responses.reader.receive(
                sendRequest(message, responses), timeoutMs, Session.NO_ORIGIN, Transaction.none());
    }

    /** The same, waiting only for the send. */
    public CompletableFuture<Optional<Message>> requestAsync(Object message, MessageQueue responses, Duration timeout) {
        long timeoutMs = millis(timeout);
        return responses.reader.start(Mode.RECEIVE, sendRequest(message, responses), timeoutMs);
    }

    private Selector sendRequest(Object message, MessageQueue responses) {
        return correlated(
                send(builder(message).responseQueue(responses).build()).toString());
    }

    /** Waits for the next message, until the thread is interrupted or the queue manager closed. */
    public Message receive() {
        return receive(manager.alone());
    }

    /** Waits for the next message, which stays locked until the transaction ends. */
    public Message receive(Transaction transaction) {
        return reader.receive(1, QueueReader.FOR_EVER, transaction, Function.identity())
                .get(0);
    }

    /** The next message, or empty after the timeout. Zero does not wait. */
    public Optional<Message> receive(Duration timeout) {
        return receive(timeout, manager.alone());
    }

    public Optional<Message> receive(Duration timeout, Transaction transaction) {
        return first(receiveBatch(1, timeout, transaction));
    }

    /** Waits for the next message's body. If that is not of the type, the call fails and the message stays. */
    public <T> T receive(Class<T> type) {
        return receive(type, manager.alone());
    }

    public <T> T receive(Class<T> type, Transaction transaction) {
        return reader.receive(1, QueueReader.FOR_EVER, transaction, message -> message.body(type))
                .get(0);
    }

    public <T> Optional<T> receive(Class<T> type, Duration timeout) {
        return first(reader.receive(1, millis(timeout), manager.alone(), message -> message.body(type)));
    }

    /**
     * Waits for one message, and takes with it those that are at hand: up to {@code max}, and about 1 MiB. Only an
     * empty result says that the queue had no more.
     */
    public List<Message> receiveBatch(int max, Duration timeout) {
        return receiveBatch(max, timeout, manager.alone());
    }

    public List<Message> receiveBatch(int max, Duration timeout, Transaction transaction) {
        return reader.receive(max, millis(timeout), transaction, Function.identity());
    }

    /**
     * Receives the next message without holding a thread. If {@code cancel} returns true no message is taken, and if it returns
     * false the future is about to have its result. The same goes for {@code orTimeout}, and only on this future, not on one
     * derived from it. It completes on one of eight threads that the queue manager object shares out.
     */
    public CompletableFuture<Message> receiveAsync() {
        return reader.start(
                Mode.RECEIVE, Selector.FRONT, QueueReader.FOR_EVER, Session.NO_ORIGIN, Optional::orElseThrow);
    }

    public CompletableFuture<Optional<Message>> receiveAsync(Duration timeout) {
        return reader.start(Mode.RECEIVE, Selector.FRONT, millis(timeout));
    }

    /** Receives one message wherever it stands, by an index and without waiting. */
    public Optional<Message> receiveById(MessageId id) {
        return receiveById(id, Duration.ZERO);
    }

    public Optional<Message> receiveById(MessageId id, Duration timeout) {
        return receiveById(id, timeout, manager.alone());
    }

    public Optional<Message> receiveById(MessageId id, Transaction transaction) {
        return receiveById(id, Duration.ZERO, transaction);
    }

    public Optional<Message> receiveById(MessageId id, Duration timeout, Transaction transaction) {
        return reader.receive(new Selector.Id(id), millis(timeout), Session.NO_ORIGIN, transaction);
    }

    /** Receives the first message with that correlation id. Letter case counts, unless it is a message's id. */
    public Optional<Message> receiveByCorrelationId(String correlationId) {
        return receiveByCorrelationId(correlationId, Duration.ZERO);
    }

    public Optional<Message> receiveByCorrelationId(String correlationId, Duration timeout) {
        return receiveByCorrelationId(correlationId, timeout, manager.alone());
    }

    public Optional<Message> receiveByCorrelationId(String correlationId, Transaction transaction) {
        return receiveByCorrelationId(correlationId, Duration.ZERO, transaction);
    }

    public Optional<Message> receiveByCorrelationId(String correlationId, Duration timeout, Transaction transaction) {
        return reader.receive(correlated(correlationId), millis(timeout), Session.NO_ORIGIN, transaction);
    }

    /** Never waits. Fails with {@link ErrorCode#MESSAGE_LOCKED_UNDER_TRANSACTION} while a receiver holds that message. */
    public Optional<Message> receiveByLookupId(long lookupId) {
        return receiveByLookupId(LookupAction.CURRENT, lookupId);
    }

    public Optional<Message> receiveByLookupId(LookupAction action, long lookupId) {
        return receiveByLookupId(action, lookupId, manager.alone());
    }

    public Optional<Message> receiveByLookupId(LookupAction action, long lookupId, Transaction transaction) {
        return reader.receive(action.select(lookupId), 0, Session.NO_ORIGIN, transaction);
    }

    /** Keeps other receivers out. Fails with {@link ErrorCode#SHARING_VIOLATION} while one is waiting, or another program holds a message. */
    public ExclusiveReceive exclusive() {
        return new ExclusiveReceive(this);
    }

    /** Waits for a message and leaves it in the queue. Peeks pass over locked messages. */
    public Message peek() {
        return reader.peek(Selector.FRONT, QueueReader.FOR_EVER, Session.NO_ORIGIN)
                .orElseThrow();
    }

    public Optional<Message> peek(Duration timeout) {
        return reader.peek(Selector.FRONT, millis(timeout), Session.NO_ORIGIN);
    }

    /** Ends as {@link #receiveAsync()} describes. */
    public CompletableFuture<Message> peekAsync() {
        return reader.start(Mode.PEEK, Selector.FRONT, QueueReader.FOR_EVER, Session.NO_ORIGIN, Optional::orElseThrow);
    }

    public CompletableFuture<Optional<Message>> peekAsync(Duration timeout) {
        return reader.start(Mode.PEEK, Selector.FRONT, millis(timeout));
    }

    public Optional<Message> peekById(MessageId id) {
        return peekById(id, Duration.ZERO);
    }

    public Optional<Message> peekById(MessageId id, Duration timeout) {
        return reader.peek(new Selector.Id(id), millis(timeout), Session.NO_ORIGIN);
    }

    public Optional<Message> peekByCorrelationId(String correlationId) {
        return peekByCorrelationId(correlationId, Duration.ZERO);
    }

    public Optional<Message> peekByCorrelationId(String correlationId, Duration timeout) {
        return reader.peek(correlated(correlationId), millis(timeout), Session.NO_ORIGIN);
    }

    public Optional<Message> peekByLookupId(long lookupId) {
        return peekByLookupId(LookupAction.CURRENT, lookupId);
    }

    public Optional<Message> peekByLookupId(LookupAction action, long lookupId) {
        return reader.peek(action.select(lookupId), 0, Session.NO_ORIGIN);
    }

    /** Peeks at each message in queue order, a page at a time. Not a snapshot: the queue may change meanwhile. */
    public Stream<Message> browse() {
        return reader.browse(Selector.From::new).stream();
    }

    /** As {@link #browse()}. It removes nothing. */
    @Override
    public Iterator<Message> iterator() {
        return reader.browse(Selector.From::new);
    }

    public Cursor cursor() {
        return new Cursor(this);
    }

    public MessageEnumerator enumerator() {
        return new MessageEnumerator(this);
    }

    /**
     * Moves a message, which keeps its id; false if it is not there. Among a queue and its subqueues it also keeps its lookup id
     * and its timers. To any other queue it is sent on in one commit, as a recoverable message. Neither counts as a receipt.
     */
    public boolean move(long lookupId, MessageQueue target) {
        return move(lookupId, target, manager.alone());
    }

    public boolean move(long lookupId, MessageQueue target, Transaction transaction) {
        return new Mover(this).move(lookupId, target.path, transaction);
    }

    /** Moves a message that the transaction has received from this queue, in place of removing it. */
    public void move(Message received, MessageQueue target, Transaction transaction) {
        new Mover(this).move(received, target.path, manager.joinOpen(transaction));
    }

    /** Moves the messages that are there now, in order and up to a thousand to a commit, and returns how many. */
    public long moveAll(MessageQueue target) {
        return bulk().moveTo(target);
    }

    public long moveAll(MessageQueue target, Predicate<Message> filter) {
        return moveAll(target, filter, Long.MAX_VALUE);
    }

    public long moveAll(MessageQueue target, Predicate<Message> filter, long limit) {
        return bulk().matching(filter).limit(limit).moveTo(target);
    }

    /** Starts to say which of its messages are to be moved, copied, deleted or resent together. */
    public Bulk bulk() {
        return new Bulk(this);
    }

    /**
     * Writes its messages and those of its subqueues as JSON Lines, with every property, and removes none. It is no snapshot, and passes over
     * those that a receiver holds. The stream is flushed and left open.
     *
     * @param progress hears the size of each body
     * @return how many it wrote
     */
    public long export(OutputStream out, LongConsumer progress) throws IOException {
        return new Export(this, out, progress).run();
    }

    /** Starts to say how a file that {@link #export} has written is to be put in this queue. */
    public Import importer() {
        return new Import(this);
    }

    /**
     * Makes the commit end a message that the transaction has received as {@link io.lanner.core.Acknowledgment#RECEIVE_REJECTED}. It becomes a dead letter, unless its sender opted out.
     */
    public void reject(Message received, Transaction transaction) {
        reject(received, "", transaction);
    }

    public void reject(Message received, String reason, Transaction transaction) {
        manager.joinOpen(transaction).dispose(received.arrival(), Disposal.reject(reason));
    }

    /** Runs the handler for each message in turn, in a transaction that commits on return and retries on throw. */
    public Listener listen(MessageHandler handler) {
        return listen(ListenerOptions.defaults(), handler);
    }

    public Listener listen(ListenerOptions options, MessageHandler handler) {
        return Listener.receiving(this, options, 1, each(handler));
    }

    /** The same for up to {@code max} messages at a time: the first that comes, and those at hand behind it. */
    public Listener listenInBatches(int max, ListenerOptions options, BatchHandler handler) {
        return Listener.receiving(this, options, max, handler);
    }

    /**
     * Runs the handler once for each message, and removes none. The queue manager keeps its place under the name, in the same
     * commit as the handler's sends, so it goes on from there after a restart. A message that another reader has taken or
     * holds when its turn comes is not seen, and one whose attempts are used up is passed over.
     */
    public Listener watch(String name, ListenerOptions options, MessageHandler handler) {
        return Listener.peeking(this, name, options, each(handler));
    }

    /** Drops the place that {@link #watch} keeps under that name. */
    public void forgetWatcher(String name) {
        new Registry(manager).put(Entry.ANY, Registry.removal(Place.nameOf(manager.user(), path, name)));
    }

    private static BatchHandler each(MessageHandler handler) {
        return (messages, transaction) -> handler.handle(messages.get(0), transaction);
    }

    /** Fails as a send would for its address. Unlike {@link #info}, it does not need another machine to be reachable. */
    public void checkDestination() {
        manager.session.call(new EnterpriseRequest.CheckDestination(path, false), Reply.Done.class);
    }

    public QueueInfo info() {
        return manager.session
                .call(new Request.DescribeQueue(path), Reply.Queues.class)
                .queues()
                .get(0);
    }

    public Permissions permissions() {
        return new Permissions(manager, path, false);
    }

    /** Changes what the options state. A lower quota removes nothing. */
    public void update(QueueOptions options) {
        manager.manage(path, there -> new Request.UpdateQueue(there, options), Reply.Done.class);
    }

    /** Destroys every message but the locked ones and those in subqueues, and returns how many. */
    public long purge() {
        return manager.manage(path, Request.PurgeQueue::new, Reply.Count.class).count();
    }

    private static Selector correlated(String correlationId) {
        if (correlationId.isEmpty() || correlationId.length() > Limits.PROPERTY_BYTES) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "a correlation id has 1 to " + Limits.PROPERTY_BYTES + " characters");
        }
        return new Selector.Correlated(correlationId);
    }

    private static <T> Optional<T> first(List<T> values) {
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
    }

    @Override
    public String toString() {
        return path;
    }
}
