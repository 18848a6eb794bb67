package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.Acknowledgment;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Backups, snapshots and clones. A sends and B receives. */
class RestoresTest {
    private static final String PICKS = "b/private$/picks";

    private final Fleet fleet = new Fleet(1);
    private final Site b = fleet.add("b").start().create("picks", QueueOptions.transactional());
    private final Site a = fleet.add("a").start().join(b);

    @Test
    void aRestoredSenderRepeatsNothingAndItsNewMessagesArrive() {
        b.machine.kill();
        List<Integer> sent = new ArrayList<>(a.send(PICKS, 5, 20));
        a.machine.kill();
        Map<String, ByteBuffer> backup = a.backup();
        b.start();
        sent.addAll(a.start().send(PICKS, 500, 20));
        a.flush();
        a.restore(backup);
        sent.addAll(a.start().send(PICKS, 10, 20));
        a.flush();

        assertThat(b.drain("picks")).isEqualTo(sent);
        assertThat(a.status().deadLetters()).isZero();
    }

    @Test
    void whatASnapshotOfARunningSenderCannotAccountForIsSetAsideAsUnknown() {
        b.machine.kill();
        List<Integer> waiting = a.send(PICKS, 5, 20);
        Map<String, ByteBuffer> snapshot = a.backup();
        b.start();
        a.send(PICKS, 500, 20);
        a.flush();
        assertThat(b.drain("picks")).hasSize(505);
        a.restore(snapshot);
        List<Integer> later = a.start().send(PICKS, 10, 20);
        a.flush();

        assertThat(b.drain("picks")).isEqualTo(later);
        List<Delivery> letters = a.take("./deadletter$");
        assertThat(Samples.ids(new Reply.Messages(0, false, letters))).isEqualTo(waiting);
        assertThat(letters.get(0).provenance().outcome()).isEqualTo(Acknowledgment.OUTCOME_UNKNOWN);
    }

    @Test
    void whatARestoredReceiverHasLostIsReportedOnceAndNewMessagesArrive() {
        List<Integer> kept = new ArrayList<>(a.send(PICKS, 3, 20));
        a.flush();
        Map<String, ByteBuffer> backup = b.backup();
        a.send(PICKS, 200, 20);
        a.restart();
        a.send(PICKS, 300, 20);
        a.flush();
        b.restore(backup);
        b.start();
        kept.addAll(a.send(PICKS, 10, 20));
        a.flush();
        a.restart();
        fleet.runFor(Duration.ofSeconds(5));

        assertThat(b.drain("picks")).isEqualTo(kept);
        assertThat(a.outgoing(PICKS).loss().orElseThrow().count()).isEqualTo(500);
        assertThat(a.status().stuckQueues()).isEqualTo(1);
        assertThat(a.run(new EnterpriseRequest.Pause(PICKS, false))
                        .outgoing(PICKS)
                        .loss())
                .isEmpty();
    }

    @Test
    void aCloneIsReportedAndLosesNothing() {
        a.machine.kill();
        Site clone = fleet.add("clone");
        clone.restore(a.backup());
        List<Integer> sent = new ArrayList<>(a.start().send(PICKS, 5, 20));
        a.flush();
        clone.start();
        fleet.runFor(Duration.ofSeconds(10));
        sent.addAll(a.send(PICKS, 5, 20));
        sent.addAll(clone.send(PICKS, 5, 20));
        fleet.runFor(Duration.ofSeconds(10));

        assertThat(b.view("a").problem()).contains("identity reset");
        assertThat(Stream.of(a, clone).flatMap(site -> site.outgoing(PICKS).delay().stream()))
                .singleElement()
                .matches(delay -> delay.reason().contains("identity reset"));
        clone.run(new EnterpriseRequest.ResetIdentity(clone.status().id(), ""))
                .join(b)
                .flush();
        a.flush();
        assertThat(b.drain("picks")).containsExactlyInAnyOrderElementsOf(sent);
    }

    @Test
    void restartsAreNotTakenForClones() {
        for (int i = 0; i < 10; i++) {
            a.send(PICKS, 1, 20);
            a.flush();
            a.cutPower();
            a.start();
        }

        assertThat(b.view("a").problem()).doesNotContain("identity reset");
    }
}
