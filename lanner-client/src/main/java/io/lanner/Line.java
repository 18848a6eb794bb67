package io.lanner;

import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.History;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One message of the export format, as it is being read. {@link LineWriter} writes it. */
final class Line {
    private record Field(long bit, BiConsumer<Line, LineReader> reader) {}

    /** By name, and by that in lower case. */
    private static final Map<String, Field> FIELDS = new HashMap<>();

    private static final int UNSET = -1;

    /** Null for a message that is to be sent afresh. */
    @Nullable
    MessageId id;

    String subqueue = "";
    Body body = new Body.InMemory(Bytes.EMPTY);

    private final CRC32C checksum = new CRC32C();
    private long given;
    private boolean hasBody;
    private Bytes properties = Bytes.EMPTY;
    private String label = "";
    private String contentType = "";
    private String correlationId = "";
    private String responseQueue = "";
    private String administrationQueue = "";
    private int appSpecific;
    private int bodyType;
    private Bytes extension = Bytes.EMPTY;
    private Bytes original = Bytes.EMPTY;
    private Map<String, String> headers = Map.of();
    private boolean express;
    private int acknowledge;
    private boolean journal;
    private Terms.DeadLetters deadLetters = Terms.DeadLetters.FAILURES;
    private long reachMs = Terms.NEVER;
    private long receiveMs = Terms.NEVER;
    private long delayMs;
    private @Nullable Acknowledgment acknowledgment;
    private boolean signed;
    private boolean encrypted;
    private boolean traced;
    private Bytes seal = Bytes.EMPTY;
    private int priority = Message.DEFAULT_PRIORITY;
    private int sentPriority = UNSET;
    private long sentMs = UNSET;
    private long arrivedMs = UNSET;
    private long expiresMs = UNSET;
    private String source = "";
    private String sender = "";
    private boolean administrator;
    private String destination = "";
    private @Nullable Acknowledgment failure;
    private String reason = "";
    private int deliveryCount = 1;
    private int moves;
    private int transaction;
    private boolean first;
    private boolean last;

    /** In its file, from 1. */
    final int number;

    Line(int number) {
        this.number = number;
    }

    static {
        field("id", (line, in) -> line.id = MessageId.parse(in.text()));
        field("subqueue", (line, in) -> line.subqueue = in.subqueue());
        field("body", (line, in) -> line.setBody(in.textBody(line.checksum)));
        field("bodyBase64", (line, in) -> line.setBody(in.binaryBody(line.checksum)));
        field("label", (line, in) -> line.label = Properties.checkLabel(in.text()));
        field("contentType", (line, in) -> line.contentType = in.text());
        field("correlationId", (line, in) -> line.correlationId = in.text());
        field("responseQueue", (line, in) -> line.responseQueue = in.address());
        field("administrationQueue", (line, in) -> line.administrationQueue = in.address());
        field("appSpecific", (line, in) -> line.appSpecific = in.integer());
        field("bodyType", (line, in) -> line.bodyType = in.integer());
        field("extensionBase64", (line, in) -> line.extension = in.bytes());
        field("originalBase64", (line, in) -> line.original = in.bytes());
        field("headers", (line, in) -> line.headers = in.pairs());
        field("express", (line, in) -> line.express = in.flag());
        field("acknowledge", (line, in) -> line.acknowledge = in.acknowledgeBits());
        field("journal", (line, in) -> line.journal = in.flag());
        field(
                "deadLetter",
                (line, in) -> line.deadLetters = in.flag() ? Terms.DeadLetters.ALWAYS : Terms.DeadLetters.NEVER);
        field("timeToReachQueueMs", (line, in) -> line.reachMs = in.number(0, Limits.TIMER_MS));
        field("timeToBeReceivedMs", (line, in) -> line.receiveMs = in.number(0, Limits.TIMER_MS));
        field("delayMs", (line, in) -> line.delayMs = in.number(0, Limits.TIMER_MS));
        field("acknowledgment", (line, in) -> line.acknowledgment = in.named(Acknowledgment.class));
        field("signed", (line, in) -> line.signed = in.flag());
        field("encrypted", (line, in) -> line.encrypted = in.flag());
        field("trace", (line, in) -> line.traced = in.flag());
        field("sealBase64", (line, in) -> line.seal = in.bytes());
        field("priority", (line, in) -> line.priority = (int) in.number(0, Envelope.MAX_PRIORITY));
        field("sentPriority", (line, in) -> line.sentPriority = (int) in.number(0, Envelope.MAX_PRIORITY));
        field("sentTime", (line, in) -> line.sentMs = in.sentMs());
        field("arrivedTime", (line, in) -> line.arrivedMs = Math.max(1, in.timeMs()));
        field("expiresTime", (line, in) -> line.expiresMs = Math.max(1, in.timeMs()));
        field("sourceMachine", (line, in) -> line.source = in.machine());
        field("sender", (line, in) -> line.sender = in.text(Sender.NAME_CHARS));
        field("senderIsAdministrator", (line, in) -> line.administrator = in.flag());
        field("destination", (line, in) -> line.destination = in.text(History.TEXT_CHARS));
        field("failure", (line, in) -> line.failure = in.named(Acknowledgment.class));
        field("reason", (line, in) -> line.reason = in.text(History.TEXT_CHARS));
        field("deliveryCount", (line, in) -> line.deliveryCount = (int) in.number(1, History.COUNTS + 1));
        field("moveCount", (line, in) -> line.moves = (int) in.number(0, History.COUNTS));
        field("transaction", (line, in) -> line.transaction = in.integer());
        field("firstInTransaction", (line, in) -> line.first = in.flag());
        field("lastInTransaction", (line, in) -> line.last = in.flag());
    }

    private static void field(String name, BiConsumer<Line, LineReader> reader) {
        Field field = new Field(1L << Set.copyOf(FIELDS.values()).size(), reader);
        FIELDS.put(name, field);
        FIELDS.put(name.toLowerCase(Locale.ROOT), field);
    }

    /** With no reader the value is null, which counts as not set. */
    void read(String name, @Nullable LineReader value) {
        Field field = FIELDS.get(name);
        field = field != null ? field : FIELDS.get(name.toLowerCase(Locale.ROOT));
        if (field == null || (given & field.bit()) != 0) {
            throw new IllegalArgumentException(
                    field == null ? "the export format has no such field" : "it is given twice");
        }
        given |= field.bit();
        if (value != null) {
            field.reader().accept(this, value);
        }
    }

    private void setBody(Body read) {
        if (hasBody) {
            throw new IllegalArgumentException("give body or bodyBase64, and not both");
        }
        hasBody = true;
        body = read;
    }

    void finish() {
        if (acknowledge != 0 && administrationQueue.isEmpty()) {
            throw new IllegalArgumentException("acknowledge needs an administrationQueue");
        } else if (seal.length() > 0 && !encrypted) {
            throw new IllegalArgumentException("sealBase64 belongs only to a message that is encrypted");
        } else if (given == 0) {
            throw new IllegalArgumentException("the object is empty; give at least a body");
        }
        properties = new Properties(
                        label,
                        contentType,
                        correlationId,
                        responseQueue,
                        administrationQueue,
                        appSpecific,
                        bodyType,
                        extension,
                        headers,
                        original)
                .encode();
        checksum.update(properties.array(), properties.offset(), properties.length());
    }

    /** Tells it from other messages, however the line was spaced. */
    long fingerprint() {
        long ofId = id == null ? 0 : id.incarnation().getLeastSignificantBits() * 31 + id.counter();
        return Long.rotateLeft(ofId, Integer.SIZE) ^ checksum.getValue();
    }

    Message asItWas() {
        return message(delayMs, acknowledgment);
    }

    /** Of an exported message's delay, only what is left counts. */
    Message afresh(long nowMs) {
        boolean waiting = subqueue.equalsIgnoreCase(Address.SCHEDULED);
        return message(
                id == null ? delayMs : waiting ? Math.max(0, Math.min(arrivedMs - nowMs, Limits.TIMER_MS)) : 0, null);
    }

    private Message message(long delay, @Nullable Acknowledgment reports) {
        return new Message(
                seal.length() == 0 ? body : new Body.Ciphertext(body, seal),
                properties,
                sentPriority == UNSET ? priority : sentPriority,
                express,
                new Terms(
                        acknowledge,
                        journal,
                        deadLetters,
                        reachMs,
                        receiveMs,
                        delay,
                        reports,
                        Protection.of(signed, encrypted),
                        traced),
                null,
                null);
    }

    Outbound.Stamp stamp(String importer, long nowMs) {
        return new Outbound.Stamp(
                Objects.requireNonNull(id),
                sentMs == UNSET ? nowMs : sentMs,
                Sender.of(sender.isEmpty() ? importer : sender, administrator),
                transaction);
    }

    History history(long nowMs) {
        long arrived = arrivedMs == UNSET ? nowMs : arrivedMs;
        return new History(
                priority,
                arrived,
                deliveryCount - 1,
                transaction != 0 || first || last,
                first,
                last,
                moves,
                expiresMs != UNSET
                        ? expiresMs
                        : receiveMs == Terms.NEVER
                                ? 0
                                : Math.min(Math.max(arrived, nowMs) + receiveMs, History.LATEST_MS),
                new Provenance(source, source.isEmpty(), destination, failure, reason));
    }
}
