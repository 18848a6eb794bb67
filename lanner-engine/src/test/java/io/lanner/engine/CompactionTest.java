package io.lanner.engine;

import static io.lanner.engine.SimulatedMachine.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.Coverage.Event;
import io.lanner.store.Geometry;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompactionTest {
    /** The log of these tests never leaves its first segment here, so nothing is compacted. */
    private static final Geometry ROOMY = new Geometry(64, 1 << 20, 4 << 10, 1 << 20);

    @Test
    void compactionAmidTransactionsAndPowerCutsLeavesWhatARunWithoutItLeaves() {
        SimulatedMachine uncompacted = new SimulatedMachine(1, ROOMY);
        List<Integer> expected = keptAfterTransactions(uncompacted);
        SimulatedMachine uncut = new SimulatedMachine(1, TINY);
        assertThat(keptAfterTransactions(uncut)).isNotEmpty().isEqualTo(expected);
        assertThat(uncompacted.coverage.of(Event.COMPACTION)).isZero();
        assertThat(uncut.coverage.of(Event.COMPACTION)).isPositive();

        for (long change = 1; change <= uncut.diskChanges(); change++) {
            SimulatedMachine machine = new SimulatedMachine(1, TINY);
            machine.strikeAt(change, machine::cutPower);
            assertThat(keptAfterTransactions(machine))
                    .as("cut at change %d", change)
                    .isEqualTo(expected);
        }
    }

    @Test
    void diskUseFollowsLiveDataPastAVanishedReaderAndAMessageThatNobodyReads() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY).start();
        User user = new User(machine).create("held").create("unread").create("busy");
        User reader = new User(machine);
        List<Integer> held = new ArrayList<>();
        int unread = user.send("unread", 100);
        long mostBytes = 0;

        // As many segments as 20 GB would fill in the standard geometry, with the 40 spread over them.
        for (int segment = 0; segment < 2560; segment++) {
            if (segment % 64 == 0) {
                held.add(user.send("held", 100));
                assertThat(reader.lock("held", 1).deliveries()).hasSize(1);
            }
            assertThat(user.send("busy", 4, TINY.segmentBytes() / 4)).isEqualTo(user.drain("busy"));
            mostBytes = Math.max(mostBytes, machine.disk.usedBytes());
        }
        reader.client.goAway();
        machine.runFor(Simulation.SETTLING);

        long reserveBytes = (long) Simulation.RESERVE_SEGMENTS * TINY.segmentBytes();
        assertThat(machine.disk.usedBytes()).isLessThan(2 * user.status().bytes() + reserveBytes);
        assertThat(mostBytes).isLessThan(3 * reserveBytes);
        assertThat(user.drain("held")).hasSize(40).isEqualTo(held);
        assertThat(user.drain("unread")).containsExactly(unread);
    }

    /** Each round stages a message, aborts a receive, and leaves one small survivor among much that dies. */
    private static List<Integer> keptAfterTransactions(SimulatedMachine machine) {
        User user = new User(machine);
        call(machine, user, new Request.CreateQueue("kept", QueueOptions.transactional(), false));
        call(machine, user, new Request.CreateQueue("passing", QueueOptions.transactional(), false));
        for (int round = 1; round <= 16; round++) {
            Operation doomed = user.message("kept", 3 * round, 100);
            user.client.tell(new Request.Stage(round, List.of(doomed)));
            List<Operation> sends =
                    List.of(user.message("kept", 3 * round + 1, 50), user.message("passing", 3 * round + 2, 3000));
            assertThat(call(machine, user, Samples.commit(sends))).isEqualTo(Reply.DONE);
            Reply.Messages first = (Reply.Messages) call(machine, user, Samples.receive("kept", 1));
            Reply.Messages passing = (Reply.Messages) call(machine, user, Samples.receive("passing", 1));
            assertThat(call(machine, user, Samples.commit(Samples.removals(passing))))
                    .isEqualTo(Reply.DONE);
            call(machine, user, new Request.Abort(round, Samples.removals(first), true));
        }
        List<Integer> kept = new ArrayList<>();
        while (true) {
            Reply.Messages next = (Reply.Messages) call(machine, user, Samples.receive("kept", 9));
            if (next.deliveries().isEmpty()) {
                return kept;
            }
            kept.addAll(Samples.ids(next));
            assertThat(call(machine, user, Samples.commit(Samples.removals(next))))
                    .isEqualTo(Reply.DONE);
        }
    }

    /** Starts the machine whenever it is down. */
    private static Reply call(SimulatedMachine machine, User user, Request request) {
        List<Reply> replies = new ArrayList<>();
        user.client.submit(request, replies::add);
        while (!machine.runUntil(() -> !replies.isEmpty())) {
            assertThat(machine.failure()).isNull();
            machine.tryToStart();
        }
        return replies.get(0);
    }
}
