package io.lanner.engine;

import static io.lanner.engine.SimulatedMachine.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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

    @Test
    void whatComesWhileABusyReaderIsAwayNeedsNoSecondSync() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY).start();
        User user = holdingAllSixteen(machine);
        List<Integer> sent = sendTogether(user, 3);
        machine.runFor(Duration.ofSeconds(3));
        long changes = machine.diskChanges();

        assertThat(Samples.ids(user.lock(QUEUE, 16))).isEqualTo(sent);
        assertThat(machine.diskChanges()).isEqualTo(changes);
    }

    @Test
    void aCrashMarksOnlyAFewOfThoseThatCameWhileTheReaderWasAway() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY).start();
        User user = holdingAllSixteen(machine);
        sendTogether(user, 20);
        machine.cutPower();
        user.client.goAway();
        User next = new User(machine.start());

        List<Delivery> all = new ArrayList<>();
        while (all.size() < 36) {
            all.addAll(next.lock(QUEUE, 36).deliveries());
        }
        assertThat(all).filteredOn(delivery -> delivery.earlierDeliveries() > 0).hasSize(16 + 3);
    }

    private static List<Integer> sendTogether(User user, int count) {
        List<Integer> ids = IntStream.range(100, 100 + count).boxed().toList();
        user.succeed(Samples.commit(
                ids.stream().<Operation>map(id -> user.message(QUEUE, id, 10)).toList()));
        return ids;
    }

    /** That many earn a horizon three messages ahead. */
    private static User holdingAllSixteen(SimulatedMachine machine) {
        User user = new User(machine).create(QUEUE);
        user.send(QUEUE, 16, 10);
        user.lock(QUEUE, 16);
        return user;
    }
}
