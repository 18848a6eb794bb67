package io.lanner.engine;

import static io.lanner.engine.SimulatedMachine.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeliveryTest {
    private static final String QUEUE = "orders";

    @Test
    void aMessageIsDeliveredWhenLoggingThatRollsItsSegmentOutOfMemory() {
        // One of these sizes leaves a segment too full for the entry that the delivery logs.
        for (int segments = 2; segments <= 4; segments++) {
            for (int lastBytes = TINY.segmentBytes() - 400; lastBytes < TINY.segmentBytes() - 110; lastBytes += 8) {
                User user = new User(new SimulatedMachine(1, TINY).start())
                        .create(QUEUE)
                        .create("filler");
                int id = user.send(QUEUE, 10);
                user.send("filler", segments - 1, TINY.segmentBytes() - 400);
                user.client.submit(user.sending("filler", lastBytes));

                assertThat(user.receive(QUEUE, 1)).containsExactly(id);
            }
        }
    }

    @Test
    void aTransactionMayMakeMoreSubqueuesThanOneLogEntryCouldDefine() {
        User user = new User(new SimulatedMachine(1, TINY).start()).create(QUEUE);
        List<Integer> sent = user.send(QUEUE, 60, 0);
        List<Operation> moves = new ArrayList<>();
        for (int part = 0; part < sent.size(); part++) {
            Reply.Messages one = user.lock(QUEUE, 1);
            moves.addAll(Samples.move(one.queue(), one.deliveries().get(0).lookupId(), "part" + part));
        }

        user.succeed(Samples.commit(moves));

        assertThat(user.drain(QUEUE + ";part59")).containsExactly(sent.get(59));
    }

    @Test
    void aRepeatedAcknowledgementIsAnsweredOnlyWhenTheRemovalIsDurable() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY).start();
        User user = new User(machine).create(QUEUE);
        user.send(QUEUE, 10);
        Request acknowledgement = new Request.Acknowledge(Samples.removals(user.lock(QUEUE, 1)));

        user.client.submit(acknowledgement);
        user.succeed(acknowledgement);
        machine.cutPower();
        user.client.goAway();

        assertThat(new User(machine.start()).drain(QUEUE)).isEmpty();
    }
}
