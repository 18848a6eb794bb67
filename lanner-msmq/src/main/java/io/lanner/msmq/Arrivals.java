package io.lanner.msmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.Texts;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import io.lanner.engine.foreign.Arrival;
import io.lanner.engine.foreign.Border;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.msmq.model.MsmqMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Turns MSMQ's messages into Lanner's. What cannot be one is refused whole, and so kept as a dead letter. */
public final class Arrivals {
    /** Leaves room for the other properties. */
    private static final int EXTENSION_BYTES = 48 << 10;

    private static final Sender SENDER = Sender.of(Border.USER, false);

    private final Names names;

    Arrivals(Names names) {
        this.names = names;
    }

    public Builder of(MsmqMessage message, String peer) {
        return new Builder(message, peer);
    }

    /** Takes what only the protocol knows. */
    public final class Builder {
        private final MsmqMessage message;
        private final String peer;
        private final Map<String, String> unreadable = new LinkedHashMap<>();
        private Arrival.@Nullable Stream stream;
        private @Nullable ReturnSlip slip;
        private @Nullable DeadLetter refusal;
        private boolean canWait;
        private boolean hasId = true;
        private BooleanSupplier isWanted = () -> true;

        private Builder(MsmqMessage message, String peer) {
            this.message = message;
            this.peer = peer;
        }

        /** Windows has an outgoing queue, and so a sequence, for each way of writing a destination. */
        public Builder inStream(UUID source, boolean starts, String receiptsTo) {
            String pair = "msmq " + source + " " + Address.fold(message.queues().destination());
            stream = new Arrival.Stream(
                    UUID.nameUUIDFromBytes(pair.getBytes(UTF_8)),
                    Objects.requireNonNull(message.transactional()).slot(),
                    starts,
                    receiptsTo);
            return this;
        }

        public Builder answeredBy(ReturnSlip slip) {
            this.slip = slip;
            return this;
        }

        public Builder refused(Acknowledgment outcome, String reason) {
            refusal = new DeadLetter(outcome, "", reason);
            return this;
        }

        public Builder ableToWait() {
            canWait = true;
            return this;
        }

        /** Its id does not tell it from others. */
        public Builder withoutId() {
            hasId = false;
            return this;
        }

        public Builder onlyWhile(BooleanSupplier wanted) {
            isWanted = wanted;
            return this;
        }

        public Arrival build() {
            MsmqMessage.Content content = message.content();
            String destination = names.destination(message.queues().destination());
            if (destination == null) {
                destination = Texts.shown(message.queues().destination());
                refused(Acknowledgment.BAD_DESTINATION_QUEUE, "its destination is no queue's address");
            }
            Bytes body = content.body();
            Bytes extension = content.extension();
            if (extension.length() > EXTENSION_BYTES) {
                refused(
                        Acknowledgment.QUEUE_EXCEED_MAXIMUM_SIZE,
                        "its extension is over the limit of 48 KiB; here its " + extension.length()
                                + " bytes stand in front of the body");
                body = new Encoder(extension.length() + body.length())
                        .putRaw(extension)
                        .putRaw(body)
                        .bytes();
                extension = Bytes.EMPTY;
            }
            String response = wayBack(message.queues().response(), "msmq-response-queue");
            String administration = wayBack(message.queues().administration(), "msmq-administration-queue");
            Properties properties = new Properties(
                    content.label(),
                    "",
                    content.correlation().equals(MsmqMessage.NO_ID)
                            ? ""
                            : content.correlation().toString(),
                    response,
                    administration,
                    content.appSpecific(),
                    content.bodyType(),
                    extension,
                    unreadable,
                    slip == null ? Bytes.EMPTY : slip.encode());
            MsmqMessage.Transactional transactional = message.transactional();
            Envelope envelope = new Envelope(
                    hasId ? message.id() : new MessageId(UUID.randomUUID(), 1),
                    message.times().sent() * 1000,
                    message.handling().priority(),
                    !message.handling().recoverable(),
                    transactional == null ? 0 : transactional.transaction(),
                    termsFor(administration),
                    SENDER,
                    Bytes.EMPTY,
                    body.length(),
                    properties.encode(),
                    body.length() > Limits.INLINE_BODY_BYTES ? Bytes.EMPTY : body);
            return new Arrival(
                    peer, destination, envelope, body, hasId ? identity() : null, stream, refusal, canWait, isWanted);
        }

        /** One that Lanner cannot read is kept in a header. */
        private String wayBack(String formatName, String header) {
            String path = formatName.isEmpty() ? "" : names.wayBack(formatName);
            if (path == null) {
                unreadable.put(header, formatName);
            }
            return path == null ? "" : path;
        }

        private Terms termsFor(String administration) {
            MsmqMessage.Handling handling = message.handling();
            MsmqMessage.Transactional transactional = message.transactional();
            boolean wantsFinal = slip != null
                    && transactional != null
                    && (transactional.wantsFinalAcknowledgment() || handling.journal() || handling.deadLetter());
            MsmqMessage.Times times = message.times();
            long leftMs = Math.max(0, (times.sent() + times.toBeReceived()) * 1000 - System.currentTimeMillis());
            int messageClass = message.content().messageClass();
            return new Terms(
                    administration.isEmpty() || messageClass != MsmqMessage.Content.NORMAL ? 0 : handling.acknowledge(),
                    wantsFinal,
                    wantsFinal ? Terms.DeadLetters.ALWAYS : Terms.DeadLetters.FAILURES,
                    Terms.NEVER,
                    times.toBeReceived() == MsmqMessage.Times.UNLIMITED || leftMs > Limits.TIMER_MS
                            ? Terms.NEVER
                            : leftMs,
                    0,
                    messageClass == MsmqMessage.Content.NORMAL ? null : Acknowledgment.of(messageClass),
                    Protection.NONE,
                    false);
        }

        /** More than the id, since cloned Windows machines have the same ids. */
        private String identity() {
            Bytes body = message.content().body();
            CRC32C checksum = new CRC32C();
            checksum.update(body.array(), body.offset(), body.length());
            return message.id() + " " + message.times().sent() + " " + checksum.getValue() + " "
                    + message.queues().destination();
        }
    }
}
