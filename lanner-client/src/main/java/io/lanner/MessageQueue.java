package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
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
public final class MessageQueue {
    final QueueManager manager;
    private final String path;
    private final @Nullable Formatter formatter;
    final QueueReader reader;

    MessageQueue(QueueManager manager, String path, @Nullable Formatter formatter) {
        this.manager = manager;
        this.path = path;
        this.formatter = formatter;
        this.reader = new QueueReader(manager, path, formatter);
    }

    /** The address in its standard form, such as {@code ./private$/orders}. */
    public String path() {
        return path;
    }

    /** The same queue, writing objects with this formatter, and reading with it those that it knows. */
    public MessageQueue withFormatter(Formatter formatter) {
        return new MessageQueue(manager, path, formatter);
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
        OpenTransaction open = manager.join(transaction);
        Message built = toMessage(message);
        if (open != null) {
            return open.send(path, built);
        }
        Outbound.Ready ready = manager.outbound.ready(path, built);
        manager.session.call(commit(ready), built.isExpress(), Reply.Done.class);
        return ready.id();
    }

    /**
     * Sends without waiting for the disk. Messages enter the queue in the order of the calls; one that is refused does
     * not stop the next. The call waits only while 8,192 sends or 16 MiB are unanswered, or as many wait for their
     * callbacks, or to stream a large body. Futures complete on one thread of the client's, so a callback must wait
     * neither for another future nor for the sender.
     */
    public CompletableFuture<MessageId> sendAsync(Object message) {
        manager.alone();
        Message built = toMessage(message);
        Outbound.Ready ready = manager.outbound.ready(path, built);
        CompletableFuture<MessageId> future = new CompletableFuture<>();
        manager.session.submit(
                commit(ready), ready.send().message().length(), built.isExpress(), Session.NO_ORIGIN, call -> {
                    try {
                        call.result(Reply.Done.class);
                        future.complete(ready.id());
                    } catch (MessageQueueException e) {
                        future.completeExceptionally(e);
                    }
                });
        return future;
    }

    /**
     * Sends unless this queue has taken a message under the same key, which it remembers for at least seven days. So
     * a program that crashed, or met {@link MessageQueueException.Outcome#UNKNOWN}, can simply send again.
     *
     * @return the id of the message that was taken first
     */
    public MessageId sendOnce(String idempotencyKey, Object message) {
        manager.alone();
        String key = Keys.ofMessage(idempotencyKey);
        Outbound.Ready ready = manager.outbound.ready(path, toMessage(message));
        UUID incarnation = ready.id().incarnation();
        Mark mark = new Mark(
                1,
                incarnation.getMostSignificantBits(),
                incarnation.getLeastSignificantBits(),
                ready.id().counter());
        Request.Commit commit = new Request.Commit(List.of(new Operation.Advance(path, key, 0, mark), ready.send()));
        if (manager.session.call(commit, Reply.class) instanceof Reply.Marked earlier) {
            Mark first = earlier.mark();
            return new MessageId(new UUID(first.note1(), first.note2()), (int) first.note3());
        }
        return ready.id();
    }

    /** Where {@link Transaction#advance} last left a key. It is remembered for at least seven days from then. */
    public ProducerPosition position(String idempotencyKey) {
        Request.GetMark request = new Request.GetMark(path, Keys.ofPosition(idempotencyKey));
        Mark mark = manager.session.call(request, Reply.Marked.class).mark();
        return new ProducerPosition(mark.position(), mark.note1());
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
        return reader.receive(1, QueueReader.FOR_EVER, manager.alone(), message -> message.body(type))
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

    /** Receives one message wherever it stands, without waiting. Takes time in proportion to its place. */
    public Optional<Message> receiveById(MessageId id) {
        return receiveById(id, manager.alone());
    }

    public Optional<Message> receiveById(MessageId id, Transaction transaction) {
        return reader.receive(id, transaction);
    }

    /** Waits for a message and leaves it in the queue. Peeks pass over locked messages. */
    public Message peek() {
        return reader.peek(QueueReader.FOR_EVER).orElseThrow();
    }

    public Optional<Message> peek(Duration timeout) {
        return reader.peek(millis(timeout));
    }

    /** Like {@link #receiveById}, and leaves the message in the queue. */
    public Optional<Message> peekById(MessageId id) {
        return reader.peek(id);
    }

    /** Peeks at each message in queue order, a page at a time. Not a snapshot: the queue may change meanwhile. */
    public Stream<Message> browse() {
        return reader.stream(Request.Read.Mode.PEEK);
    }

    /** Runs the handler for each message in turn, in a transaction that commits on return and retries on throw. */
    public Listener listen(MessageHandler handler) {
        return listen(ListenerOptions.defaults(), handler);
    }

    public Listener listen(ListenerOptions options, MessageHandler handler) {
        info(); // A mistyped address fails here, not on another thread.
        return manager.start(new Listener(this, options, handler));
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

    /** Changes the label or quota, where the options state them. A lower quota removes nothing. */
    public void update(QueueOptions options) {
        manager.session.call(new Request.UpdateQueue(path, options), Reply.Done.class);
    }

    /** Destroys every message but the locked ones and those in subqueues, and returns how many. */
    public long purge() {
        return manager.session
                .call(new Request.PurgeQueue(path), Reply.Count.class)
                .count();
    }

    private Message toMessage(Object messageOrBody) {
        if (messageOrBody instanceof Message message) {
            return message;
        }
        if (messageOrBody instanceof byte[] bytes
                && formatter == null) { // Every send encodes it before returning, so it needs no copy.
            return new Message(
                    new Body.InMemory(Bytes.of(bytes)), Bytes.EMPTY, Message.DEFAULT_PRIORITY, false, null, null);
        }
        MessageBuilder builder = Message.builder().body(messageOrBody);
        return (formatter == null ? builder : builder.formatter(formatter)).build();
    }

    private static Request.Commit commit(Outbound.Ready ready) {
        return new Request.Commit(List.of(ready.send()));
    }

    private static long millis(Duration timeout) {
        if (timeout.isNegative()) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "a timeout cannot be negative: " + timeout);
        }
        return TimeUnit.MILLISECONDS.convert(timeout);
    }

    private static <T> Optional<T> first(List<T> values) {
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
    }

    @Override
    public String toString() {
        return path;
    }
}
