package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ManagerStatus;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.ArrayList;
import java.util.List;

/** A program that makes one call at a time and waits for it. It knows messages by their ids. */
final class User {
    private static final int BATCH = 20;

    final SimulatedClient client;
    private final SimulatedMachine machine;

    User(SimulatedMachine machine) {
        this.machine = machine;
        this.client = new SimulatedClient(machine);
    }

    User create(String queue) {
        return create(queue, QueueOptions.defaults());
    }

    User create(String queue, QueueOptions options) {
        succeed(new Request.CreateQueue(queue, options, true));
        return this;
    }

    Operation.Send message(String queue, int id, int bodyBytes) {
        return Samples.send(queue, id, 0, false, bodyBytes);
    }

    /** A commit of one new message. */
    Request.Commit sending(String queue, int bodyBytes) {
        return Samples.commit(List.of(message(queue, machine.ledger.newMessageId(), bodyBytes)));
    }

    int send(String queue, int bodyBytes) {
        int id = machine.ledger.newMessageId();
        succeed(Samples.commit(List.of(message(queue, id, bodyBytes))));
        return id;
    }

    List<Integer> send(String queue, int count, int bodyBytes) {
        List<Integer> ids = new ArrayList<>();
        while (ids.size() < count) {
            ids.add(send(queue, bodyBytes));
        }
        return ids;
    }

    /** Locks, and leaves the rest to the caller. */
    Reply.Messages lock(String queue, int max) {
        return expect(Reply.Messages.class, Samples.receive(queue, max));
    }

    /** Locks the first message, and returns the commit that would move it. */
    Request.Commit moving(String queue, String subqueue) {
        Reply.Messages first = lock(queue, 1);
        long lookupId = first.deliveries().get(0).lookupId();
        return Samples.commit(Samples.move(first.queue(), lookupId, subqueue));
    }

    List<Integer> receive(String queue, int max) {
        Reply.Messages messages = lock(queue, max);
        Samples.bodyReads(messages).forEach(read -> expect(Reply.BodyPart.class, read));
        if (!messages.deliveries().isEmpty()) {
            succeed(Samples.commit(Samples.removals(messages)));
        }
        return Samples.ids(messages);
    }

    List<Integer> drain(String queue) {
        List<Integer> ids = new ArrayList<>();
        for (List<Integer> batch = receive(queue, BATCH); !batch.isEmpty(); batch = receive(queue, BATCH)) {
            ids.addAll(batch);
        }
        return ids;
    }

    ManagerStatus status() {
        return expect(Reply.Status.class, new Request.GetStatus()).status();
    }

    void succeed(Request request) {
        expect(Reply.Done.class, request);
    }

    Reply.Failed refusal(Request request) {
        return expect(Reply.Failed.class, request);
    }

    <T extends Reply> T expect(Class<T> type, Request request) {
        Reply reply = client.call(request);
        assertThat(reply).isInstanceOf(type);
        return type.cast(reply);
    }
}
