package io.lanner;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Terms;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Message}. For one thread at a time; it can go on to build more. */
public final class MessageBuilder {
    static final String TEXT = "text/plain";

    private Object content = new Body.InMemory(Bytes.EMPTY);
    /** The string or array that the content came from, for a formatter that wraps those. */
    private @Nullable Object plain;

    private String impliedContentType = "";
    private @Nullable String contentType;
    private @Nullable Formatter formatter;
    private int priority = Message.DEFAULT_PRIORITY;
    private boolean express;
    private String label = "";
    private String correlationId = "";
    private String responseQueue = "";
    private String administrationQueue = "";
    private int acknowledge;
    private boolean journal;
    private boolean signed;
    private boolean encrypted;
    private boolean traced;
    private Terms.DeadLetters deadLetters = Terms.DeadLetters.FAILURES;
    private long reachMs = Terms.NEVER;
    private long receiveMs = Terms.NEVER;
    private long delayMs;
    private @Nullable Acknowledgment acknowledgment;
    private int appSpecific;
    private int impliedBodyType;
    private @Nullable Integer bodyType;
    private Bytes extension = Bytes.EMPTY;
    private Bytes original = Bytes.EMPTY;
    private final Map<String, String> headers = new LinkedHashMap<>();

    /** The properties as last encoded, so that many messages from one builder share the work. */
    private @Nullable Bytes encoded;

    MessageBuilder() {}

    MessageBuilder(Message model, @Nullable Formatter formatter) {
        this.formatter = formatter;
        Properties properties = model.properties();
        content = model.body;
        impliedContentType = properties.contentType();
        priority = model.priority();
        express = model.isExpress();
        label = properties.label();
        correlationId = properties.correlationId();
        responseQueue = model.responseQueue().orElse("");
        administrationQueue = model.administrationQueue().orElse("");
        acknowledge = model.terms.acknowledge();
        journal = model.terms.journal();
        signed = model.isSigned();
        encrypted = model.isEncrypted();
        traced = model.isTraced();
        deadLetters = model.terms.deadLetters();
        reachMs = model.terms.reachMs();
        receiveMs = model.timeToBeReceived()
                .map(Duration::toMillis)
                .map(ms -> Math.min(ms, Limits.TIMER_MS))
                .orElse(Terms.NEVER);
        delayMs = model.isUnsent() ? model.terms.delayMs() : 0;
        appSpecific = properties.appSpecific();
        impliedBodyType = properties.bodyType();
        extension = properties.extension();
        headers.putAll(properties.headers());
        original = properties.original();
    }

    /**
     * Sets the body. A {@code String} travels as UTF-8 and a {@code byte[]} as it is. A {@link Path} is a file, and
     * an {@link InputStream} a stream that is not closed and serves one send; both are read while sending, up to
     * 1 GiB, and never held whole. Any other object goes through the formatter at {@link #build()}.
     */
    public MessageBuilder body(Object body) {
        Objects.requireNonNull(body, "body");
        if (body instanceof byte[] bytes) {
            byte[] copy = bytes.clone();
            content(new Body.InMemory(Bytes.of(copy)), "");
            plain = copy;
            return this;
        } else if (body instanceof String text) {
            content(new Body.InMemory(Bytes.of(Texts.utf8(text, "the body"))), TEXT);
            plain = text;
            return this;
        } else if (body instanceof Path file) {
            return content(new Body.InFile(file), "");
        } else if (body instanceof InputStream stream) {
            return content(new Body.InStream(stream), "");
        } else if (body instanceof Message || body instanceof MessageBuilder) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a message or its builder cannot be a body; send what build() returns");
        }
        content = body;
        plain = null;
        return this;
    }

    /** Sets the body to a copy of part of an array. */
    public MessageBuilder body(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return content(new Body.InMemory(new Bytes(bytes, offset, length).copy()), "");
    }

    private MessageBuilder content(Body body, String type) {
        if (original.length() > 0) {
            changed();
        }
        content = body;
        plain = null;
        if (!type.equals(impliedContentType) || impliedBodyType != 0) {
            impliedBodyType = 0;
            impliedContentType = type;
            changed();
        }
        return this;
    }

    /** Writes an object body in place of JSON. */
    public MessageBuilder formatter(Formatter formatter) {
        this.formatter = formatter;
        return this;
    }

    /** From 0 to 7. Higher ones are received first, except from a transactional queue. */
    public MessageBuilder priority(int priority) {
        if (priority < 0 || priority > Envelope.MAX_PRIORITY) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_PROPERTY_VALUE, "a priority is from 0 to 7, and cannot be " + priority);
        }
        this.priority = priority;
        return this;
    }

    /** An express message does not wait for the disk, and may be lost when the queue manager stops. */
    public MessageBuilder express(boolean express) {
        this.express = express;
        return this;
    }

    /** At most 249 characters. */
    public MessageBuilder label(String label) {
        this.label = Properties.checkLabel(label);
        return changed();
    }

    public MessageBuilder contentType(String contentType) {
        this.contentType = contentType;
        return changed();
    }

    public MessageBuilder correlationId(String correlationId) {
        this.correlationId = correlationId;
        return changed();
    }

    /** Marks this message as the reply to another. */
    public MessageBuilder correlationId(MessageId request) {
        return correlationId(request.toString());
    }

    public MessageBuilder responseQueue(String address) {
        responseQueue = Address.parse(address).toString();
        return changed();
    }

    public MessageBuilder responseQueue(MessageQueue queue) {
        return responseQueue(queue.path());
    }

    /** Where the acknowledgments go that {@link #acknowledge} asks for. A send fails if it could not send there itself. */
    public MessageBuilder administrationQueue(String address) {
        administrationQueue = Address.parse(address).toString();
        return changed();
    }

    public MessageBuilder administrationQueue(MessageQueue queue) {
        return administrationQueue(queue.path());
    }

    /** What to be told in the {@link #administrationQueue}. Each acknowledgment has this message's id as its correlation id. */
    public MessageBuilder acknowledge(Set<AcknowledgeType> types) {
        acknowledge = types.stream().mapToInt(AcknowledgeType::bit).sum();
        return this;
    }

    public MessageBuilder acknowledge(AcknowledgeType... types) {
        return acknowledge(Set.copyOf(List.of(types)));
    }

    /** Keeps a copy in this machine's {@code ./journal$}, once the message has reached its queue or, if it is sent in a transaction, has been received. */
    public MessageBuilder useJournalQueue(boolean journal) {
        this.journal = journal;
        return this;
    }

    /**
     * Unless this is called, a message that expires or is refused or rejected becomes a dead letter. With false it is
     * dropped. With true it also becomes one when it is purged, or its queue deleted.
     */
    public MessageBuilder useDeadLetterQueue(boolean deadLetter) {
        deadLetters = deadLetter ? Terms.DeadLetters.ALWAYS : Terms.DeadLetters.NEVER;
        return this;
    }

    /** Has this machine sign it as it leaves, and its destination check that. */
    public MessageBuilder useAuthentication(boolean signed) {
        this.signed = signed;
        return this;
    }

    /**
     * Has its body encrypted to its queue's machine, before it is stored here. Its properties are not, and nor is a body that
     * stays on this machine.
     */
    public MessageBuilder useEncryption(boolean encrypted) {
        this.encrypted = encrypted;
        return this;
    }

    /** Has its way to another machine reported to this machine's report queue. Without one, nothing is reported. */
    public MessageBuilder useTracing(boolean traced) {
        this.traced = traced;
        return this;
    }

    /** How long it may wait for another machine, from the commit. A local queue is always reached. */
    public MessageBuilder timeToReachQueue(Duration limit) {
        reachMs = millis(limit, "a time to reach the queue");
        return this;
    }

    /** How long it may go unreceived, its journey included: from the commit, or from the end of its delay. */
    public MessageBuilder timeToBeReceived(Duration limit) {
        receiveMs = millis(limit, "a time to be received");
        return this;
    }

    /** Keeps it from receivers for this long after the commit. It waits in its queue's {@code ;scheduled$}, and holds up no other. */
    public MessageBuilder delay(Duration delay) {
        long ms = millis(delay, "a delay");
        if (ms == Terms.NEVER) {
            throw new MessageQueueException(ErrorCode.ILLEGAL_PROPERTY_VALUE, "a delay is at most a hundred years");
        }
        delayMs = ms;
        return this;
    }

    private static long millis(Duration time, String what) {
        if (time.isNegative()) {
            throw new MessageQueueException(ErrorCode.ILLEGAL_PROPERTY_VALUE, what + " cannot be negative: " + time);
        }
        long ms = TimeUnit.MILLISECONDS.convert(time);
        return ms > Limits.TIMER_MS ? Terms.NEVER : ms;
    }

    /** For an acknowledgment that is being moved. */
    MessageBuilder reporting(@Nullable Acknowledgment acknowledgment) {
        this.acknowledgment = acknowledgment;
        return this;
    }

    public MessageBuilder appSpecific(int appSpecific) {
        this.appSpecific = appSpecific;
        return changed();
    }

    public MessageBuilder bodyType(int bodyType) {
        this.bodyType = bodyType;
        return changed();
    }

    public MessageBuilder extension(byte[] extension) {
        this.extension = Bytes.of(extension.clone());
        return changed();
    }

    /** Sets a header of the application's own. Names are case-sensitive. */
    public MessageBuilder header(String name, String value) {
        headers.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(value, "value"));
        return changed();
    }

    /** Comes last, since any other change to the body or the properties drops it. */
    MessageBuilder original(Bytes original) {
        changed();
        this.original = original;
        return this;
    }

    private MessageBuilder changed() {
        original = Bytes.EMPTY;
        encoded = null;
        return this;
    }

    public Message build() {
        if (acknowledge != 0 && administrationQueue.isEmpty()) {
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_PROPERTIES,
                    "acknowledgments need somewhere to go; name an administration queue");
        }
        Body body;
        if (plain != null && formatter != null && formatter.wrapsTextAndBytes()) {
            body = format(plain);
        } else {
            body = content instanceof Body ready ? ready : format(content);
        }
        if (encoded == null) {
            String type = contentType == null ? impliedContentType : contentType;
            encoded = new Properties(
                            label,
                            type,
                            correlationId,
                            responseQueue,
                            administrationQueue,
                            appSpecific,
                            bodyType == null ? impliedBodyType : bodyType,
                            extension,
                            headers,
                            original)
                    .encode();
        }
        return new Message(
                body,
                encoded,
                priority,
                express,
                new Terms(
                        acknowledge,
                        journal,
                        deadLetters,
                        reachMs,
                        receiveMs,
                        delayMs,
                        acknowledgment,
                        Protection.of(signed, encrypted || body instanceof Body.Ciphertext),
                        traced),
                formatter,
                null);
    }

    private Body format(Object value) {
        Formatter writer = formatter == null ? Formatter.json() : formatter;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        impliedBodyType = Bodies.write(value, writer, bytes);
        impliedContentType = writer.contentType();
        changed();
        return new Body.InMemory(Bytes.of(bytes.toByteArray()));
    }
}
