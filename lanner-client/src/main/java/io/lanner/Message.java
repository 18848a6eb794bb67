package io.lanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Terms;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A body and its properties. Immutable and thread-safe. Make one with {@link #builder()}; sending a received one
 * forwards its body and writable properties under a new id.
 */
public final class Message {
    public static final int DEFAULT_PRIORITY = 3;

    /**
     * What only a message that came from a queue has.
     *
     * @param origin as {@link Session} describes it
     * @param holder the handle of the transaction that received it, or 0
     */
    record Arrival(int queue, Delivery delivery, Envelope envelope, int origin, long holder) {
        /** The body is as it is stored, so perhaps ciphertext. */
        Message toMessage(Body body, @Nullable Formatter formatter) {
            return new Message(
                    Body.Ciphertext.of(body, envelope),
                    envelope.properties(),
                    delivery.priority(),
                    envelope.express(),
                    envelope.terms(),
                    formatter,
                    this);
        }
    }

    final Body body;
    final Bytes encodedProperties;
    final Terms terms;
    private final int priority;
    private final boolean express;
    private final @Nullable Formatter formatter;
    private final @Nullable Arrival arrival;

    /** Decoded on first use. A race only decodes twice. */
    private @Nullable Properties properties;

    Message(
            Body body,
            Bytes encodedProperties,
            int priority,
            boolean express,
            Terms terms,
            @Nullable Formatter formatter,
            @Nullable Arrival arrival) {
        this.terms = terms;
        this.body = body;
        this.encodedProperties = encodedProperties;
        this.priority = priority;
        this.express = express;
        this.formatter = formatter;
        this.arrival = arrival;
    }

    /** Starts a recoverable message of normal priority with an empty body. */
    public static MessageBuilder builder() {
        return new MessageBuilder();
    }

    /** Starts a message with this one's body and writable properties. That of a received one has no delay, and what is left of its time to be received. */
    public MessageBuilder toBuilder() {
        return new MessageBuilder(this, formatter);
    }

    /**
     * The body as an object, read by the queue's formatter if that knows the message, else by the installed one that
     * does, else as JSON. A {@code String} (UTF-8) or {@code byte[]} is the body as it is, unless a formatter wrapped it.
     *
     * @throws MessageQueueException with {@link ErrorCode#FORMATTER_FAILED} if the body is not of that type
     */
    public <T> T body(Class<T> type) {
        checkReadable();
        return Bodies.read(this, formatter, type);
    }

    /** The body as UTF-8 text. Bytes that are not UTF-8 are an error, never replaced. */
    public String bodyText() {
        checkReadable();
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bodyBytes())).toString();
        } catch (CharacterCodingException e) {
            throw new MessageQueueException(
                    ErrorCode.FORMATTER_FAILED, "the body is not UTF-8 text; ask for the bytes", e);
        }
    }

    /** A copy of the body. For a large one use {@link #bodyStream()}. */
    public byte[] bodyBytes() {
        if (body instanceof Body.InMemory held) {
            return held.bytes().toArray();
        }
        try (InputStream in = body.open()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** A new stream over the body. That of a received message stays readable after its transaction has ended. */
    public InputStream bodyStream() {
        try {
            return body.open();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Whether the body has that text in UTF-8, or in UTF-16 if it is an ActiveX string. A large one is not held whole. */
    public boolean bodyContains(String text) {
        return Bodies.contains(this, text);
    }

    /** In bytes; -1 for an unsent message whose body is a stream. */
    public long bodySize() {
        try {
            return body.size();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /**
     * Deletes the temporary file that holds a received body of over 1 MiB, which is then no longer readable. Optional:
     * the file also goes when the message is garbage-collected.
     */
    public void releaseBody() {
        body.release();
    }

    private void checkReadable() {
        if (isCiphertext()) {
            throw new MessageQueueException(
                    ErrorCode.ENCRYPTION_USAGE,
                    "the body is encrypted for its destination, and only that can read it; send it on");
        }
    }

    static MessageQueueException unreadable(IOException cause) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, "the body cannot be read: " + cause, cause);
    }

    public String label() {
        return properties().label();
    }

    /** From 0 to 7, the most urgent. Always 0 from a transactional queue. */
    public int priority() {
        return priority;
    }

    /** Whether the sender chose speed over surviving a restart. */
    public boolean isExpress() {
        return express;
    }

    /** {@code text/plain} for a string, the formatter's for an object, empty for bytes; or what the sender set. */
    public String contentType() {
        return properties().contentType();
    }

    public Optional<String> correlationId() {
        return ifSet(properties().correlationId());
    }

    /** Where the sender wants replies, as it has to be written on this machine. See {@link QueueManager#reply}. */
    public Optional<String> responseQueue() {
        return ifSet(properties().responseQueue()).map(this::qualify);
    }

    /** Where acknowledgments go, as it has to be written on this machine. */
    public Optional<String> administrationQueue() {
        return ifSet(properties().administrationQueue()).map(this::qualify);
    }

    private String qualify(String address) {
        return arrival == null ? address : arrival.delivery().provenance().qualify(address);
    }

    public Set<AcknowledgeType> acknowledgeTypes() {
        return AcknowledgeType.of(terms.acknowledge());
    }

    public boolean usesJournalQueue() {
        return terms.journal();
    }

    public boolean usesDeadLetterQueue() {
        return terms.deadLetters() != Terms.DeadLetters.NEVER;
    }

    /** Whether it is to be signed; or for one that has arrived, whether its signature held. */
    public boolean isSigned() {
        return terms.protection().signs();
    }

    /** Whether it is to travel encrypted, or has. */
    public boolean isEncrypted() {
        return terms.protection().encrypts();
    }

    /** Whether its body is still encrypted, as that of a dead letter or a journal's copy on the sending machine is. */
    public boolean isCiphertext() {
        return body instanceof Body.Ciphertext;
    }

    /** As it was set; empty for no limit. */
    public Optional<Duration> timeToReachQueue() {
        return limit(terms.reachMs());
    }

    /** What was left of it when the message was read. For an unsent one, a dead letter or a journal's copy, as it was set. */
    public Optional<Duration> timeToBeReceived() {
        long remainingMs = arrival == null ? 0 : arrival.delivery().remainingMs();
        return limit(remainingMs == 0 ? terms.receiveMs() : remainingMs);
    }

    /** As it was set. */
    public Duration delay() {
        return Duration.ofMillis(terms.delayMs());
    }

    private static Optional<Duration> limit(long ms) {
        return ms == Terms.NEVER ? Optional.empty() : Optional.of(Duration.ofMillis(ms));
    }

    public int appSpecific() {
        return properties().appSpecific();
    }

    public int bodyType() {
        return properties().bodyType();
    }

    public byte[] extension() {
        return properties().extension().toArray();
    }

    /** Unmodifiable, in the order they were set. */
    public Map<String, String> headers() {
        return properties().headers();
    }

    /** What the send returned. Like all that follow, it is an error on a message that did not come from a queue. */
    public MessageId id() {
        return arrival().envelope().id();
    }

    /** The message's place in its queue. Rises in queue order. */
    public long lookupId() {
        return arrival().delivery().lookupId();
    }

    public Instant sentTime() {
        return Instant.ofEpochMilli(arrival().envelope().sentMs());
    }

    /** When it entered this queue. For one that is waiting out its delay, when it will. */
    public Instant arrivedTime() {
        return Instant.ofEpochMilli(arrival().delivery().arrivedMs());
    }

    /**
     * 1 at the first delivery, and one more for each abort, lost reader or crash that may have followed a delivery.
     * After a crash it can be too high, and never too low.
     */
    public int deliveryCount() {
        return arrival().delivery().earlierDeliveries() + 1;
    }

    /** Whether some program may have seen this message before. */
    public boolean isRedelivered() {
        return deliveryCount() > 1;
    }

    /** How often a receive of it has not been committed, since it was last moved. */
    public int abortCount() {
        return deliveryCount() - 1;
    }

    /** How often it has been moved between a queue and its subqueues. */
    public int moveCount() {
        return arrival().delivery().moves();
    }

    /** The name of the machine that it was sent on. The receiving machine knows that from the link, so only an administrator's import can set it. */
    public String sourceMachine() {
        return arrival().delivery().provenance().source();
    }

    /**
     * The user who sent it: {@code alice} on this machine, {@code store-7/alice} on another. Its queue manager vouches for that, so
     * no sender can choose it. It is {@code machine:store-7} for what that machine has made or passed on for a user of
     * another, such as an acknowledgment.
     */
    public String sender() {
        Provenance from = arrival().delivery().provenance();
        return arrival().envelope().sender().shownFrom(from);
    }

    /** The queue that it was sent to, also when it now lies in a subqueue, a journal or a dead-letter queue. */
    public String destinationQueue() {
        return arrival().delivery().provenance().destination();
    }

    /** The same for all messages of one transaction; empty if it was sent in none. */
    public Optional<MessageId> transactionId() {
        int number = arrival().envelope().transaction();
        return number == 0 ? Optional.empty() : Optional.of(new MessageId(id().incarnation(), number));
    }

    /** Among the messages that its transaction sent to this queue. */
    public boolean isFirstInTransaction() {
        return arrival().delivery().first();
    }

    public boolean isLastInTransaction() {
        return arrival().delivery().last();
    }

    public boolean isTraced() {
        return terms.traced();
    }

    /** What an acknowledgment reports, or why a dead letter is one. Empty for any other message. */
    public Optional<Acknowledgment> acknowledgment() {
        return deadLetter().map(DeadLetter::acknowledgment).or(() -> Optional.ofNullable(terms.acknowledgment()));
    }

    /** Why it is in {@code ;poison}, or a dead letter. */
    public Optional<String> reason() {
        return ifSet(arrival().delivery().provenance().reason());
    }

    /** Why it was not delivered, if it came from a dead-letter queue. */
    public Optional<DeadLetter> deadLetter() {
        Provenance known = arrival().delivery().provenance();
        return Optional.ofNullable(known.outcome())
                .map(outcome -> new DeadLetter(outcome, known.destination(), known.reason()));
    }

    /** Itself, unless it was received and holds something that means otherwise here and now. */
    Message forSending() {
        return arrival == null
                        || (terms.isPlain() && arrival.delivery().provenance().local())
                ? this
                : toBuilder().build();
    }

    Message atAttempt(int attempt) {
        Arrival seen = arrival();
        return new Message(
                body,
                encodedProperties,
                priority,
                express,
                terms,
                formatter,
                new Arrival(
                        seen.queue(),
                        seen.delivery().withEarlierDeliveries(attempt - 1),
                        seen.envelope(),
                        seen.origin(),
                        seen.holder()));
    }

    /** Null for text, bytes and JSON. */
    @Nullable
    Formatter formatterFor(Object reply) {
        return Bodies.forReply(this, formatter, reply);
    }

    boolean isUnsent() {
        return arrival == null;
    }

    Arrival arrival() {
        if (arrival == null) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "only a message that came from a queue has this property");
        }
        return arrival;
    }

    Properties properties() {
        Properties decoded = properties;
        if (decoded == null) {
            decoded = Properties.decode(encodedProperties);
            properties = decoded;
        }
        return decoded;
    }

    private static Optional<String> ifSet(String value) {
        return value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    /** Leaves the body out, so that logging a message leaks nothing. */
    @Override
    public String toString() {
        return "Message[" + (arrival == null ? "unsent" : id()) + ", label=" + label() + "]";
    }
}
