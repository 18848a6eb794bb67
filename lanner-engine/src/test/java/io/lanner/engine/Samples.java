package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;

/** Makes messages whose bodies follow from their ids, and the requests that carry them. */
final class Samples {
    private static final UUID INCARNATION = new UUID(1, 1);

    private Samples() {}

    /** A large body has to be {@link #upload}ed first. */
    static Operation.Send send(String queue, int id, int priority, boolean express, int bodyBytes) {
        return send(queue, id, priority, express, Terms.PLAIN, Bytes.EMPTY, bodyBytes);
    }

    /** With that administration queue and correlation id. */
    static Bytes properties(String administrationQueue, String correlationId) {
        return new Properties("", "", correlationId, "", administrationQueue, 0, 0, Bytes.EMPTY, Map.of(), Bytes.EMPTY)
                .encode();
    }

    static MessageId id(int counter) {
        return new MessageId(INCARNATION, counter);
    }

    static Operation.Send send(
            String queue, int id, int priority, boolean express, Terms terms, Bytes properties, int bodyBytes) {
        boolean large = bodyBytes > Limits.INLINE_BODY_BYTES;
        Bytes body = large ? Bytes.EMPTY : noise(id, 0, bodyBytes);
        Envelope envelope = new Envelope(
                id(id), 0, priority, express, 0, terms, Sender.OWNER, Bytes.EMPTY, bodyBytes, properties, body);
        return new Operation.Send(queue, large ? id : 0, envelope.encode());
    }

    static void upload(SimulatedClient client, int id, int bodyBytes) {
        for (int part = 0; part <= bodyBytes / Protocol.BODY_PART_BYTES; part++) {
            Bytes bytes = part(id, part, bodyBytes);
            client.tell(new Request.Upload(id, bytes, bytes.length() < Protocol.BODY_PART_BYTES));
        }
    }

    /** Those needed to read the large bodies among the messages. */
    static List<Request> bodyReads(Reply.Messages messages) {
        List<Request> reads = new ArrayList<>();
        for (Delivery delivery : messages.deliveries()) {
            Envelope envelope = Envelope.decode(delivery.message());
            int bytes = envelope.hasSeparateBody() ? envelope.bodyLength() : 0;
            for (int part = 0; part * Protocol.BODY_PART_BYTES < bytes; part++) {
                reads.add(new Request.ReadBody(messages.queue(), delivery.lookupId(), part));
            }
        }
        return reads;
    }

    static boolean isPartOf(Envelope envelope, int part, Bytes bytes) {
        return equal(bytes, part(envelope.id().counter(), part, envelope.bodyLength()));
    }

    static boolean equal(Bytes one, Bytes other) {
        return one.hasSameContent(other);
    }

    static Request.Commit commit(List<? extends Operation> operations) {
        return new Request.Commit(List.copyOf(operations));
    }

    static Request.Commit transaction(List<? extends Operation> operations) {
        return new Request.Commit(1, 0, true, List.copyOf(operations));
    }

    static Request.Read receive(String queue, int max) {
        return new Request.Read(queue, Request.Read.Mode.RECEIVE, Selector.FRONT, max, 0, 0);
    }

    static Request.Read peek(String queue, long from, int max) {
        return new Request.Read(queue, Request.Read.Mode.PEEK, new Selector.From(from), max, 0, 0);
    }

    static Request.Read peek(String queue, Selector selector) {
        return new Request.Read(queue, Request.Read.Mode.PEEK, selector, 1, 0, 0);
    }

    static List<Operation> move(int queue, long lookupId, String subqueue) {
        return List.of(
                new Operation.Remove(queue, lookupId),
                new Operation.Dispose(queue, lookupId, Disposal.moveTo(subqueue)));
    }

    static List<Operation> removals(Reply.Messages messages) {
        List<Operation> removals = new ArrayList<>();
        messages.deliveries().forEach(each -> removals.add(new Operation.Remove(messages.queue(), each.lookupId())));
        return removals;
    }

    static List<Integer> ids(Reply.Messages messages) {
        return messages.deliveries().stream()
                .map(each -> Envelope.decode(each.message()).id().counter())
                .toList();
    }

    private static Bytes part(int id, int part, int bodyBytes) {
        return noise(id, part, Math.min(Protocol.BODY_PART_BYTES, bodyBytes - part * Protocol.BODY_PART_BYTES));
    }

    private static Bytes noise(int id, int part, int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(((long) id << Integer.SIZE) | part).nextBytes(bytes);
        return Bytes.of(bytes);
    }
}
