package io.lanner.engine;

import static io.lanner.engine.SimulatedMachine.SMALL;
import static io.lanner.engine.SimulatedMachine.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Envelope;
import io.lanner.engine.SimulatedDisk.Operation;
import io.lanner.store.Disk;
import io.lanner.store.DiskFile;
import io.lanner.store.Geometry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Torn tails, damage and failed syncs. {@link SimulationTest} cuts the power at every write. */
class RecoveryTest {
    private static final String QUEUE = "orders";
    private static final String FIRST_LOG = "log-0000000000000001";
    private static final int SEEDS = 60;

    private SimulatedMachine machine;
    private User user;

    @Test
    void aTornTailIsKeptAsideAndAllThatWasAcknowledgedAroundItIsThere() {
        int tornTails = 0;
        for (long seed = 0; seed < SEEDS; seed++) {
            start(seed, SMALL);
            List<Integer> acknowledged = user.send(QUEUE, 3, 100);
            int unanswered = sendUntilItsSync(machine::cutPower);
            ByteBuffer log = machine.disk.contents().get(FIRST_LOG);
            machine.start();
            for (String name : machine.disk.names("torn-")) {
                ByteBuffer kept = machine.disk.contents().get(name);
                int offset = Integer.parseInt(name.substring(name.length() - 8), 16);
                assertThat(kept).isEqualTo(log.slice(offset, kept.limit())).matches(ByteBuffer::hasRemaining);
                tornTails++;
            }

            acknowledged.addAll(new User(machine).send(QUEUE, 3, 100));
            machine.cutPower();
            List<Integer> drained = new User(machine.start()).drain(QUEUE);

            assertThat(drained).filteredOn(id -> id != unanswered).isEqualTo(acknowledged);
        }
        assertThat(tornTails).isPositive();
    }

    @Test
    void damageToAnyAcknowledgedByteOfTheLogIsReportedAndNeverTakenForATornTail() {
        start(1, SMALL);
        user.send(QUEUE, 2, 100);
        int last = user.send(QUEUE, 100);
        machine.runFor(Duration.ofMillis(200)); // Long enough for the log to be sealed.
        machine.kill();
        Map<String, ByteBuffer> before = machine.disk.contents();
        int lastBody = offsetOfBody(last, 100);

        // A batch's header and its first entry, at the front and in the last batch.
        for (int start : List.of(0, lastBody - 100)) {
            for (int offset = start; offset < start + 80; offset++) {
                machine.disk.flipByte(FIRST_LOG, offset);
                assertThat(machine.tryToStart()).isFalse();
                assertThat(machine.failure().code()).isEqualTo(ErrorCode.DATA_DAMAGED);
                assertThat(machine.failure()).hasMessageContainingAll(machine.disk.describe(FIRST_LOG), "salvage");
                machine.disk.flipByte(FIRST_LOG, offset);
                assertThat(machine.disk.contents()).isEqualTo(before);
            }
        }
    }

    @Test
    void damageBeforeTheCheckpointIsReportedToTheReaderAndOtherQueuesCarryOn() {
        start(1, TINY);
        int damaged = user.send(QUEUE, 1500);
        user.send(QUEUE, 1500);
        List<Integer> others = user.create("other").send("other", 3, 1500);
        machine.stop();
        machine.disk.flipByte(FIRST_LOG, offsetOfBody(damaged, 1500));
        machine.start();
        machine.ledger.expectDamage();

        assertThat(user.refusal(Samples.receive(QUEUE, 1)).message())
                .startsWith(machine.disk.describe(FIRST_LOG) + " is damaged");
        assertThat(user.drain("other")).isEqualTo(others);
    }

    @Test
    void afterAFailedSyncNothingInItIsAcknowledgedAndTheQueueManagerStopsAndSaysWhy() {
        for (long seed = 0; seed < SEEDS; seed++) {
            start(seed, SMALL);
            List<Integer> acknowledged = user.send(QUEUE, 3, 100);

            int unanswered = sendUntilItsSync(() -> machine.disk.failNextSync(true));

            assertThat(machine.failure().code()).isEqualTo(ErrorCode.MESSAGE_STORAGE_FAILED);
            assertThat(machine.failure())
                    .hasMessageContainingAll(SimulatedDisk.DIRECTORY, FIRST_LOG, "Input/output error");
            // What the cache still shows of that batch must not be built on.
            acknowledged.addAll(new User(machine.start()).send(QUEUE, 3, 100));
            machine.cutPower();
            assertThat(new User(machine.start()).drain(QUEUE))
                    .isEqualTo(acknowledged)
                    .doesNotContain(unanswered);
        }
    }

    @Test
    void aBatchThatLostOnlyItsPaddingIsNoDamage() throws IOException {
        start(1, TINY);
        List<Integer> sent = user.send(QUEUE, 3, 100);
        machine.runFor(Duration.ofMillis(200)); // The seal is a header and padding.
        machine.kill();

        shorten(machine.disk.names("log-").get(0), 1);

        assertThat(new User(machine.start()).drain(QUEUE)).isEqualTo(sent);
    }

    @Test
    void aLogThatEndsBeforeItsCheckpointIsDamage() throws IOException {
        start(1, TINY);
        user.send(QUEUE, 3, 100);
        machine.stop();

        shorten(FIRST_LOG, 300);

        assertThat(machine.tryToStart()).isFalse();
        assertThat(machine.failure()).hasMessageContainingAll(FIRST_LOG, "cut short");
    }

    @Test
    void aSyncThatFailsInRecoveryLeavesNoHoleForTheNextStartToBuildOn() {
        for (long seed = 0; seed < SEEDS; seed++) {
            start(seed, SMALL);
            int unanswered = sendUntilItsSync(machine::kill);
            machine.strikeBefore(Operation.SYNC, "log-", () -> machine.disk.failNextSync(true));
            assertThat(machine.tryToStart()).isFalse();

            int acknowledged = new User(machine.start()).send(QUEUE, 100);
            machine.cutPower();

            assertThat(new User(machine.start()).drain(QUEUE)).containsExactly(unanswered, acknowledged);
        }
    }

    private void shorten(String name, int bytes) throws IOException {
        machine.disk.attach();
        try (DiskFile file = machine.disk.open(name, Disk.Access.WRITE)) {
            file.truncate(file.size() - bytes);
            file.sync();
        }
    }

    private void start(long seed, Geometry geometry) {
        machine = new SimulatedMachine(seed, geometry).start();
        user = new User(machine).create(QUEUE);
    }

    /** Sends one more message, whose sync meets a fault that ends the process. Nobody repeats it. */
    private int sendUntilItsSync(Runnable fault) {
        int id = machine.ledger.newMessageId();
        Call send = user.client.submit(Samples.commit(List.of(user.message(QUEUE, id, 300))));
        machine.strikeBefore(Operation.SYNC, "log-", fault);
        machine.runUntil(() -> false);
        machine.scheduler.finishOutside();
        user.client.goAway();
        assertThat(send.reply).isNull();
        return id;
    }

    private int offsetOfBody(int id, int length) {
        ByteBuffer body =
                ByteBuffer.wrap(Envelope.decode(user.message(QUEUE, id, length).message())
                        .inlineBody()
                        .toArray());
        ByteBuffer log = machine.disk.contents().get(FIRST_LOG);
        int offset = 0;
        while (!log.slice(offset, length).equals(body)) {
            offset++;
        }
        return offset;
    }
}
