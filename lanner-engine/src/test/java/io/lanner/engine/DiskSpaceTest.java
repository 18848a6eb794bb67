package io.lanner.engine;

import static io.lanner.engine.SimulatedMachine.SMALL;
import static io.lanner.engine.SimulatedMachine.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Terms;
import io.lanner.engine.SimulatedDisk.Operation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A disk that is full or cannot be written, and the limits that keep it from filling. */
class DiskSpaceTest {
    private static final String QUEUE = "orders";

    /** The reserve is made in the first tick. */
    private static final Duration UNTIL_RESERVE = Duration.ofSeconds(2);

    @ParameterizedTest
    @ValueSource(strings = {"pages", "checkpoint", "log-"})
    void aDiskThatFillsDuringAWriteCanBeRestartedDrainedAndSentToAgain(String file) {
        for (long seed = 0; seed < 10; seed++) {
            SimulatedMachine machine = new SimulatedMachine(seed, SMALL).start();
            User user = new User(machine).create(QUEUE).create("idle");
            machine.runFor(UNTIL_RESERVE);
            List<Integer> acknowledged = user.send(QUEUE, 200, 1000);
            machine.strikeBefore(Operation.WRITE, file, () -> machine.disk.leaveFree(0));
            acknowledged.addAll(sendUntilRefused(machine, user));

            machine.cutPower();
            machine.disk.leaveFree(0);
            machine.start();

            assertThat(user.refusal(user.sending(QUEUE, 10)).code()).isEqualTo(ErrorCode.DISK_FULL);
            assertThat(user.status().queues()).isEqualTo(2);
            assertThat(user.drain(QUEUE)).isEqualTo(acknowledged);
            machine.runFor(Simulation.SETTLING);
            assertThat(user.send(QUEUE, 3, 1000)).isEqualTo(user.drain(QUEUE));
        }
    }

    @Test
    void drainingAFullDiskFreesItAlthoughOtherMessagesLieInEverySegment() {
        SimulatedMachine machine = new SimulatedMachine(1, SMALL).start();
        User user = new User(machine).create(QUEUE).create("unread");
        machine.runFor(UNTIL_RESERVE);
        List<Integer> unread = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            unread.add(user.send("unread", 900));
            user.send(QUEUE, 7000);
        }
        machine.runFor(Simulation.SETTLING);
        machine.disk.leaveFree(0);

        user.expect(Reply.Count.class, new Request.PurgeQueue(QUEUE));
        machine.runFor(Simulation.SETTLING);

        assertThat(user.send(QUEUE, 3, 1000)).isEqualTo(user.drain(QUEUE));
        assertThat(user.drain("unread")).isEqualTo(unread);
    }

    @Test
    void aFullDiskMovesStoredMessagesButDoesNotSpendItsReserveOnStoringExpressOnes() {
        SimulatedMachine machine = new SimulatedMachine(1, SMALL).start();
        User user = new User(machine).create(QUEUE);
        machine.runFor(UNTIL_RESERVE);
        int stored = user.send(QUEUE, 10);
        int express = machine.ledger.newMessageId();
        user.succeed(Samples.commit(List.of(Samples.send(QUEUE, express, 0, true, 10))));
        machine.disk.leaveFree(0);
        machine.runFor(UNTIL_RESERVE);

        user.succeed(user.moving(QUEUE, "poison"));
        Reply.Failed refusal = user.refusal(user.moving(QUEUE, "poison"));

        assertThat(refusal.code()).isEqualTo(ErrorCode.DISK_FULL);
        assertThat(user.drain(QUEUE + ";poison")).containsExactly(stored);
        assertThat(user.drain(QUEUE)).containsExactly(express);
    }

    @Test
    void aWriteThatFoundNoSpaceIsNoFailureOfTheDiskWhenSpaceComesBackAtOnce() {
        SimulatedMachine machine = new SimulatedMachine(1, SMALL).start();
        User user = new User(machine).create(QUEUE);
        machine.strikeBefore(Operation.WRITE, "log-", () -> {
            machine.disk.leaveFree(0);
            machine.strikeBefore(
                    Operation.MEASURE, SimulatedDisk.ITSELF, () -> machine.disk.leaveFree(SimulatedDisk.PLENTY_BYTES));
        });

        assertThat(user.send(QUEUE, 2, 5000)).isEqualTo(user.drain(QUEUE));
    }

    @Test
    void onAFullDiskReceivesWaitForASlowCheckpointRatherThanUseUpTheReserve() {
        SimulatedMachine machine = new SimulatedMachine(1, SMALL).start();
        User user = new User(machine).create(QUEUE);
        machine.runFor(UNTIL_RESERVE);
        int id = user.send(QUEUE, 10);
        machine.disk.leaveFree(0);
        machine.runFor(UNTIL_RESERVE);
        machine.scheduler.stallUpkeep(Duration.ofSeconds(30));

        // Each takes a block of the log, so these would fill ten segments.
        for (int i = 0; i < 10 * SMALL.segmentBytes() / SMALL.blockBytes(); i++) {
            user.succeed(new Request.Abort(0, Samples.removals(user.lock(QUEUE, 1)), true));
        }

        assertThat(user.drain(QUEUE)).containsExactly(id);
    }

    @Test
    void eachOfFourLimitsHasItsOwnErrorWithTheLimitTheUseAndTheRemedy() {
        SimulatedMachine machine = new SimulatedMachine(1, SMALL);
        machine.quota = 4096;
        User user = new User(machine.start())
                .create(QUEUE)
                .create("small", QueueOptions.defaults().withQuota(1024));
        machine.runFor(UNTIL_RESERVE);
        user.send("small", 962); // With its header, 1000 bytes.
        user.send(QUEUE, 2034);

        Reply.Failed size = refusalOfOversizedBody(machine, user);
        Reply.Failed queue = user.refusal(user.sending("small", 62));
        Reply.Failed all = user.refusal(user.sending(QUEUE, 2010));
        machine.disk.leaveFree(1024);
        machine.runFor(UNTIL_RESERVE);
        Reply.Failed disk = user.refusal(user.sending(QUEUE, 1));

        assertThat(List.of(size, queue, all, disk))
                .extracting(Reply.Failed::code)
                .containsExactly(
                        ErrorCode.MESSAGE_TOO_LARGE,
                        ErrorCode.QUEUE_QUOTA_EXCEEDED,
                        ErrorCode.MACHINE_QUOTA_EXCEEDED,
                        ErrorCode.DISK_FULL);
        assertThat(size.message()).contains("1073741825", "1 GiB", "split it");
        assertThat(queue.message()).containsPattern("small holds 1000 B.* quota of 1(.0)? KiB.*queue set --quota");
        assertThat(all.message()).containsPattern("holds 3(.0)? KiB.* quota of 4(.0)? KiB.*serve --quota");
        assertThat(disk.message())
                .containsPattern(SimulatedDisk.DIRECTORY + " has .* free and sends need 48.*free some space");
    }

    @Test
    void aDirectoryThatIsUnwritableAtTheFirstStartIsNamed() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY);
        machine.disk.setWritable(false);

        assertThat(machine.tryToStart()).isFalse();
        assertThat(machine.failure()).hasMessageContainingAll(SimulatedDisk.DIRECTORY, "permissions");
    }

    @Test
    void aDirectoryThatTurnsUnwritableStopsTheQueueManagerWithNoFalseSuccess() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY).start();
        User user = new User(machine).create(QUEUE);
        machine.disk.setWritable(false);
        List<Integer> acknowledged = new ArrayList<>();
        for (int i = 0; i < 100 && machine.isUp(); i++) {
            int id = machine.ledger.newMessageId();
            user.client.submit(Samples.commit(List.of(user.message(QUEUE, id, 200))), reply -> acknowledged.add(id));
            machine.runUntil(() -> user.client.unanswered() == 0);
        }
        user.client.goAway();

        assertThat(machine.failure()).hasMessageContainingAll(SimulatedDisk.DIRECTORY, "permissions");
        machine.cutPower();
        machine.disk.setWritable(true);
        // The send that was under way may have reached the disk unanswered.
        assertThat(new User(machine.start()).drain(QUEUE))
                .startsWith(acknowledged.toArray(Integer[]::new))
                .hasSizeLessThanOrEqualTo(acknowledged.size() + 1);
    }

    @Test
    void aPreparedTransactionOutlastsCompactionAndCommitsOnAFullDisk() {
        Fleet fleet = new Fleet(1, SimulatedMachine.SMALL, new Coverage());
        Site site = fleet.add("a")
                .start()
                .create(QUEUE, QueueOptions.defaults())
                .create("traffic", QueueOptions.defaults());
        List<Integer> forwarded = IntStream.range(9000, 9010).boxed().toList();
        for (int id : forwarded) { // Each pins a segment that is otherwise dead.
            site.send(QUEUE, 1, 100);
            var operations = Samples.removals(site.expect(Reply.Messages.class, Samples.receive(QUEUE, 1)));
            operations.add(Samples.send(QUEUE, id, 3, false, 100));
            site.run(new Request.Prepare("xid" + id, Samples.transaction(operations)));
            site.send("traffic", 20, 4000);
            site.drain("traffic");
            fleet.runFor(Duration.ofSeconds(5));
            site.cutPower();
            site.start();
        }
        site.send("traffic", 200, 4000);
        fleet.runFor(Duration.ofSeconds(5));
        site.machine.disk.leaveFree(0);
        fleet.poll(() -> site.status().diskFull(), () -> "a full disk");

        forwarded.forEach(id -> site.run(new Request.Decide("xid" + id, Request.Decide.Decision.COMMIT)));

        assertThat(fleet.coverage.of(Coverage.Event.COMPACTION)).isPositive();
        assertThat(site.drain(QUEUE)).isEqualTo(forwarded);
    }

    @Test
    void aFullDiskIsFreedByAPurgeAlthoughEverySenderHasToBeTold() {
        Fleet fleet = new Fleet(1, SimulatedMachine.SMALL, new Coverage());
        Site site =
                fleet.add("a").start().create(QUEUE, QueueOptions.defaults()).create("admin", QueueOptions.defaults());
        site.send(
                QUEUE,
                200,
                4000,
                new Terms(
                        8,
                        false,
                        Terms.DeadLetters.FAILURES,
                        Terms.NEVER,
                        Terms.NEVER,
                        0,
                        null,
                        Protection.NONE,
                        false));
        fleet.runFor(Duration.ofSeconds(5));
        site.machine.disk.leaveFree(0);
        fleet.poll(() -> site.status().diskFull(), () -> "a full disk");

        site.expect(Reply.Count.class, new Request.PurgeQueue(QUEUE));

        fleet.poll(() -> site.info("admin").count() == 200, () -> "the acknowledgments");
        assertThat(site.drain("admin")).hasSize(200);
        fleet.poll(() -> !site.status().diskFull(), () -> "space");
    }

    private static List<Integer> sendUntilRefused(SimulatedMachine machine, User user) {
        List<Integer> ids = new ArrayList<>();
        while (true) {
            int id = machine.ledger.newMessageId();
            if (user.client.call(Samples.commit(List.of(user.message(QUEUE, id, 1000))))
                    instanceof Reply.Failed failed) {
                assertThat(failed.code()).isEqualTo(ErrorCode.DISK_FULL);
                return ids;
            }
            ids.add(id);
        }
    }

    /** Staged behind the back of the model, which could not decode such a message either. */
    private static Reply.Failed refusalOfOversizedBody(SimulatedMachine machine, User user) {
        int id = machine.ledger.newMessageId();
        user.client
                .wire()
                .write(new Request.Frame(
                        0, 0, new Request.Stage(1, List.of(user.message(QUEUE, id, Limits.BODY_BYTES + 1)))));
        return user.refusal(new Request.Commit(1, 1, true, List.of()));
    }
}
