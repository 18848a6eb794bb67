package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.wire.Amendment;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Motion;
import io.lanner.engine.state.Listing.PublicQueue;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One member publishes what it likes. */
class PublicationTest {
    private final Fleet fleet = new Fleet(1);
    private final Site hub = fleet.add("hub").start();
    private final Site bank = fleet.add("bank").start().join(hub);
    private final Site rogue = fleet.add("rogue").start().join(hub);

    private static PublicQueue listing(UUID id, UUID machine, String name) {
        return new PublicQueue(id, machine, List.of(), name, "", id, false, 0, 0, 0);
    }

    /** They take the place of its next publications, and it makes no others. */
    private void publish(List<List<PublicQueue>> publications) {
        ArrayDeque<List<PublicQueue>> left = new ArrayDeque<>(publications);
        rogue.meddler = frame -> frame instanceof DirectoryFrame.Petition petition
                        && petition.motion() instanceof Motion.Publish
                ? new DirectoryFrame.Petition(
                        petition.number(),
                        new Motion.Publish(Long.MAX_VALUE, left.isEmpty() ? List.of() : left.remove(), List.of()))
                : frame;
        rogue.create("./payments", QueueOptions.defaults());
        fleet.runUntil(left::isEmpty, () -> "the publications");
        fleet.runFor(Duration.ofSeconds(1));
    }

    @Test
    void itCannotPassItsLimitBySlippingNewQueuesInBehindAnOldOne() {
        UUID self = rogue.status().id();
        int step = QueueDrafts.PER_PUBLICATION - 1;

        bank.machine.kill();
        publish(IntStream.range(0, Caps.QUEUES / step + 5)
                .mapToObj(batch -> IntStream.rangeClosed(0, step)
                        .map(i -> i == 0 ? 0 : batch * step + i)
                        .mapToObj(i -> listing(new UUID(1, i), self, "q" + i))
                        .toList())
                .toList());

        assertThat(hub.directory().publicQueues()).isLessThanOrEqualTo(Caps.QUEUES + QueueDrafts.PER_PUBLICATION);
    }

    @Test
    void itCannotListAQueueOverAnotherMachines() {
        bank.create("./payments", QueueOptions.defaults());
        fleet.runFor(Duration.ofSeconds(5));
        long before = hub.directory().version();

        publish(List.of(List.of(listing(new UUID(1, 1), bank.status().id(), "payments"))));

        assertThat(hub.directory().version()).isEqualTo(before);
    }

    @Test
    void itCannotClaimThePathOfARemovedMachine() {
        UUID removed = bank.status().id();
        bank.machine.kill();
        hub.send("bank/payments", 2, 20);
        hub.run(new Amendment.RemoveMachine("bank"));
        UUID id = new UUID(1, 1);

        publish(List.of(
                List.of(listing(id, removed, "payments")),
                List.of(listing(id, rogue.status().id(), "payments"))));

        assertThat(rogue.drain("./payments")).isEmpty();
        assertThat(hub.status().outgoing()).isEqualTo(2);
    }

    @Test
    void itCannotClaimAnotherPathOfAMachineThatHasGivenItAQueue() {
        bank.create("./menus", QueueOptions.defaults());
        fleet.agree();
        bank.move("./menus", rogue);
        fleet.poll(() -> hub.find(QueueCriteria.any()).equals(List.of("rogue/menus")), () -> "the move");
        fleet.agree();
        fleet.setCutOff(bank, true);
        bank.create("./payments", QueueOptions.defaults());

        publish(List.of(
                List.of(listing(rogue.info("./menus").id(), rogue.status().id(), "payments"))));
        hub.send("bank/payments", 2, 20);
        fleet.runFor(Duration.ofSeconds(1));

        assertThat(rogue.drain("./payments")).isEmpty();
    }
}
