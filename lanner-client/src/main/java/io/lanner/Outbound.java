package io.lanner;

import io.lanner.client.MessageIds;
import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Sender;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Readies messages for sending: gives each its id, encodes it, and streams a large body ahead. Thread-safe. */
final class Outbound {
    record Ready(MessageId id, Operation.Send send) {}

    record Stamp(MessageId id, long sentMs, Sender sender, int transaction) {}

    private final Session session;
    private final Sender self;
    private final AtomicLong lastHandle = new AtomicLong();
    private final MessageIds ids = new MessageIds();

    Outbound(Session session) {
        this.session = session;
        this.self = Sender.of(session.user(), false);
    }

    /** A number for a transaction or an upload; never 0. */
    long newHandle() {
        return lastHandle.incrementAndGet();
    }

    /** Notices are lost on a connection that broke while idle, so a long run of them begins with a round trip. */
    int confirmConnection() {
        session.call(new Request.GetStatus(), Reply.Status.class);
        return session.generation();
    }

    /** With the number of its transaction, or 0. */
    Ready ready(String path, Message message, int transaction) {
        return ready(path, message.forSending(), new Stamp(ids.next(), System.currentTimeMillis(), self, transaction));
    }

    /** A received message for another queue. It keeps its id, what is left of its delay, and unless there is some, its time of sending. Only if it goes {@code asItsSender} does it keep that. */
    Ready readyAgain(String path, Message received, boolean asItsSender, int transaction) {
        Envelope original = received.arrival().envelope();
        long nowMs = System.currentTimeMillis();
        long delayMs = Math.min(original.terms().delayMs(), endOfDelayMs(received) - nowMs);
        MessageBuilder twin = received.toBuilder()
                .express(false)
                .priority(original.priority())
                .reporting(original.terms().acknowledgment());
        if (delayMs > 0) {
            twin.delay(Duration.ofMillis(delayMs))
                    .timeToBeReceived(Duration.ofMillis(original.terms().receiveMs()));
        }
        Sender sender = asItsSender
                ? original.sender().seenFrom(received.arrival().delivery().provenance())
                : self;
        return ready(
                path,
                twin.build(),
                new Stamp(received.id(), delayMs > 0 ? nowMs : original.sentMs(), sender, transaction));
    }

    private static long endOfDelayMs(Message received) {
        return received.deadLetter().isPresent()
                ? received.sentTime().toEpochMilli() + received.terms.delayMs()
                : received.arrivedTime().toEpochMilli();
    }

    /** One that is being imported. Its body stays as it is, whether that is ciphertext or not. */
    Operation.Send readyAsItWas(String path, Message message, Stamp stamp) {
        return ready(path, message, stamp, true).send();
    }

    private Ready ready(String path, Message message, Stamp stamp) {
        return ready(path, message, stamp, false);
    }

    private Ready ready(String path, Message message, Stamp stamp, boolean imported) {
        if (message.body instanceof Body.InMemory held && held.bytes().length() <= Limits.INLINE_BODY_BYTES) {
            return encode(path, message, stamp, held.bytes(), 0, held.bytes().length());
        }
        try (InputStream body = message.body.open()) {
            byte[] head = body.readNBytes(Limits.INLINE_BODY_BYTES + 1);
            if (head.length <= Limits.INLINE_BODY_BYTES) {
                return encode(path, message, stamp, Bytes.of(head), 0, head.length);
            }
            // Confirms the connection, and spares a gigabyte's journey to a queue that is not there.
            session.call(
                    imported ? new Request.DescribeQueue(path) : new EnterpriseRequest.CheckDestination(path, false),
                    Reply.class);
            long upload = newHandle();
            int length = upload(
                    path,
                    upload,
                    message.isEncrypted() && !message.isCiphertext() && !imported,
                    new SequenceInputStream(new ByteArrayInputStream(head), body));
            return encode(path, message, stamp, Bytes.EMPTY, upload, length);
        } catch (IOException e) {
            throw Message.unreadable(e);
        }
    }

    private int upload(String path, long upload, boolean encrypts, InputStream body) throws IOException {
        int generation = session.generation();
        if (encrypts) {
            session.tellIn(generation, new Request.SealUpload(upload, path));
        }
        byte[] part = new byte[Protocol.BODY_PART_BYTES];
        long length = 0;
        try {
            for (boolean last = false; !last; ) {
                int count = body.readNBytes(part, 0, part.length);
                last = count < part.length;
                length += count;
                Limits.checkBody(length);
                // On a later connection it would start an upload that nobody has asked to encrypt.
                if (!session.tellIn(generation, new Request.Upload(upload, new Bytes(part, 0, count), last))) {
                    throw new MessageQueueException(
                            ErrorCode.TRANSACTION_ABORTED,
                            "the connection was lost during a large body; send it again");
                }
            }
            return (int) length;
        } catch (IOException | RuntimeException e) {
            session.tell(new Request.CancelUpload(upload));
            throw e;
        }
    }

    static Ready encode(String path, Message message, Stamp stamp, Bytes inlineBody, long upload, int bodyLength) {
        Envelope envelope = new Envelope(
                stamp.id(),
                stamp.sentMs(),
                message.priority(),
                message.isExpress(),
                stamp.transaction(),
                message.terms,
                stamp.sender(),
                message.body instanceof Body.Ciphertext sealed ? sealed.seal() : Bytes.EMPTY,
                bodyLength,
                message.encodedProperties,
                inlineBody);
        return new Ready(stamp.id(), new Operation.Send(path, upload, envelope.encode()));
    }
}
