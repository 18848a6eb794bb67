package io.lanner.engine;

import static io.lanner.engine.SimulatedMachine.SMALL;
import static io.lanner.engine.SimulatedMachine.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Reply;
import io.lanner.store.PinnedFiles;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A backup copies pinned files slowly, while the store rolls, checkpoints, compacts and recycles beneath it. */
class PinTest {
    private static long pin(User user) {
        return user.expect(Reply.Count.class, new OperatorRequest.PinFiles()).count();
    }

    private static boolean unpin(User user, long pin) {
        return user.expect(Reply.Count.class, new OperatorRequest.UnpinFiles(pin))
                        .count()
                == 1;
    }

    @Test
    void aCopyHoldsJustWhatWasThereAtThePinHoweverMuchHasHappenedSince() {
        for (int seed = 1; seed <= 12; seed++) {
            SimulatedMachine machine = new SimulatedMachine(seed, TINY).start();
            User user = new User(machine).create("kept").create("busy").create("large");
            List<Integer> kept = churn(user, 20 + machine.random.nextInt(20));
            List<Integer> large = seed == 1 ? List.of(sendLarge(machine, user)) : List.of();
            User backup = new User(machine);

            long pin = pin(backup);
            PinnedFiles files = PinnedFiles.decode(
                    machine.disk.contents().get(PinnedFiles.nameOf(pin)).array());
            Map<String, ByteBuffer> copy = new HashMap<>(Map.of(
                    PinnedFiles.CHECKPOINT, ByteBuffer.wrap(files.checkpoint().toArray())));
            user.drain("large");
            files.limits().forEach((name, limit) -> {
                user.receive("kept", 3);
                churn(user, 4);
                ByteBuffer content = machine.disk.contents().get(name);
                copy.put(name, content.limit((int) Math.min(limit, content.limit())));
            });

            assertThat(unpin(backup, pin)).isTrue();
            assertThat(machine.coverage.of(Coverage.Event.COMPACTION)).isPositive();
            SimulatedMachine restored = new SimulatedMachine(seed, TINY);
            restored.disk.restore(copy);
            restored.ledger.standAside();
            User reader = new User(restored.start());
            assertThat(reader.drain("kept")).as("seed %d", seed).isEqualTo(kept);
            assertThat(reader.drain("large")).isEqualTo(large);
            assertThat(reader.drain("busy")).isEmpty();
        }
    }

    @Test
    void aBackupThatVanishesGivesTheSpaceBackAndMakesWayForTheNext() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY).start();
        User user = new User(machine).create("kept");
        user.send("kept", 200, 1000);
        User backup = new User(machine);
        pin(backup);
        user.drain("kept");
        machine.runFor(Simulation.SETTLING);
        long pinnedBytes = machine.disk.usedBytes("log-");
        assertThat(user.refusal(new OperatorRequest.PinFiles()).code()).isEqualTo(ErrorCode.SHARING_VIOLATION);

        backup.client.goAway();
        machine.runFor(Simulation.SETTLING);

        assertThat(pinnedBytes).isGreaterThan(200_000);
        assertThat(machine.disk.usedBytes("log-")).isLessThanOrEqualTo(2L * TINY.segmentBytes());
        assertThat(machine.disk.names("pin-")).isEmpty();
        assertThat(unpin(user, pin(user))).isTrue();
    }

    @Test
    void aFullDiskBreaksThePinSoThatQueuesCanStillBeDrained() {
        SimulatedMachine machine = new SimulatedMachine(1, SMALL).start();
        User user = new User(machine).create("kept");
        machine.runFor(Duration.ofSeconds(2)); // The reserve is made in the first tick.
        List<Integer> kept = user.send("kept", 1500, 300);
        User backup = new User(machine);
        long pin = pin(backup);

        machine.disk.leaveFree(0);
        machine.runFor(Duration.ofSeconds(2));

        assertThat(user.drain("kept")).isEqualTo(kept);
        assertThat(unpin(backup, pin)).isFalse();
    }

    @Test
    void aRestartEndsThePinAndLeavesNothingOfIt() {
        SimulatedMachine machine = new SimulatedMachine(1, TINY).start();
        User backup = new User(machine);
        long pin = pin(backup);

        machine.cutPower();
        machine.start();

        assertThat(unpin(backup, pin)).isFalse();
        assertThat(machine.disk.names("pin-")).isEmpty();
    }

    /** Leaves small survivors among much that dies, and returns them. */
    private static List<Integer> churn(User user, int rounds) {
        List<Integer> kept = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            kept.addAll(user.send("kept", 2, 40));
            user.send("busy", 3, 1000);
            user.drain("busy");
        }
        return kept;
    }

    private static int sendLarge(SimulatedMachine machine, User user) {
        int id = machine.ledger.newMessageId();
        Samples.upload(user.client, id, Limits.INLINE_BODY_BYTES + 1);
        user.succeed(Samples.commit(List.of(user.message("large", id, Limits.INLINE_BODY_BYTES + 1))));
        return id;
    }
}
