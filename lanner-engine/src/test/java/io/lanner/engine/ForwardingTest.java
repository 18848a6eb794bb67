package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What goes wrong between machines, one case at a time. A sends and B receives. */
class ForwardingTest {
    private static final String PICKS = "b/private$/picks";

    private final Fleet fleet = new Fleet(1);
    private final Site b = fleet.add("b").start().create("picks", QueueOptions.transactional());
    private final Site a = fleet.add("a").start().join(b);

    @Test
    void sendsToAMachineThatIsOffSucceedAndArriveAfterTheSenderHasRestarted() {
        b.machine.kill();
        List<Integer> sent = a.send(PICKS, 10_000, 20);
        a.cutPower();
        a.start();
        b.start();
        a.flush();

        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    @Test
    void messagesOutlastThirtyDaysWithoutALink() {
        fleet.setCutOff(b, true);
        List<Integer> sent = a.send(PICKS, 10, 20);
        fleet.sites.forEach(site -> site.machine.scheduler.shiftWallClock(Duration.ofDays(30)));
        fleet.runFor(Duration.ofHours(1));
        fleet.setCutOff(b, false);
        a.flush();

        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    @Test
    void messagesForAMissingQueueAreDeadLetteredWithTheReasonAndOthersKeepMoving() {
        List<Integer> lost = a.send("b/private$/typo", 5000, 20);
        List<Integer> sent = a.send(PICKS, 10, 20);
        a.flush();
        a.restart();

        assertThat(b.drain("picks")).isEqualTo(sent);
        assertThat(a.status().deadLetters()).isEqualTo(5000);
        List<Delivery> letters = a.take("./deadletter$");
        assertThat(Samples.ids(new Reply.Messages(0, false, letters))).isEqualTo(lost);
        assertThat(letters)
                .extracting(letter -> new DeadLetter(
                        letter.provenance().outcome(),
                        letter.provenance().destination(),
                        letter.provenance().reason()))
                .containsOnly(new DeadLetter(
                        Acknowledgment.BAD_DESTINATION_QUEUE, "b/private$/typo", "b has no queue ./private$/typo"));
    }

    @Test
    void deletingTheQueueInMidTransferDeadLettersJustWhatItHadNotTaken() {
        fleet.nsPerByte = 5000;
        List<Integer> sent = a.send(PICKS, 3000, 1000);
        fleet.poll(() -> b.info("picks").count() > 0, () -> "the first");
        Cable.End atB = fleet.cable(a, b).endAt(b);
        atB.setStalled(true);
        int taken = (int) b.info("picks").count();
        b.run(new Request.DeleteQueue("picks"));
        atB.setStalled(false);
        a.flush();

        assertThat(taken).isLessThan(3000);
        assertThat(a.drain("./deadletter$")).isEqualTo(sent.subList(taken, 3000));
    }

    @Test
    void whatAnOldConnectionDeliversLateIsNoSecondCopy() {
        a.send(PICKS, 1, 20);
        a.flush();
        b.drain("picks");
        Cable old = fleet.cable(a, b);
        old.endAt(b).setStalled(true);
        List<Integer> sent = a.send(PICKS, 5, 20);
        fleet.runFor(Duration.ofMillis(100));
        old.endAt(a).cut();
        old.endAt(b).setStalled(false);
        a.flush();

        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    @Test
    void aLinkThatStallsOneWayOrIsHalfClosedOrResetIsReplacedWithinHalfAMinute() {
        List<Consumer<Cable>> faults = List.of(
                cable -> cable.endAt(a).setStalled(true),
                cable -> cable.endAt(b).setStalled(true),
                cable -> cable.endAt(b).cut(),
                Cable::reset);
        for (Consumer<Cable> fault : faults) {
            fleet.runFor(Duration.ofSeconds(10));
            fault.accept(fleet.cable(a, b));
            List<Integer> sent = a.send(PICKS, 20, 20);
            fleet.runFor(Duration.ofSeconds(30));

            assertThat(a.status().outgoing()).isZero();
            assertThat(b.drain("picks")).isEqualTo(sent);
        }
    }

    @Test
    void aLargeBodyResumesOverALongLinkThatDropsWhileSmallOnesKeepMoving() {
        int bytes = 100_000_000;
        b.create("small", QueueOptions.defaults());
        fleet.latencyNs = 300_000_000;
        fleet.nsPerByte = 200;
        List<Integer> large = a.send(PICKS, 1, bytes);
        int drops = 0;
        while (b.info("picks").count() == 0) {
            List<Integer> small = a.send("b/private$/small", 3, 20);
            fleet.runFor(Duration.ofSeconds(8));
            assertThat(b.drain("small")).isEqualTo(small);
            fleet.cable(a, b).reset();
            assertThat(++drops).isLessThan(100);
        }

        assertThat(drops).isGreaterThan(2);
        assertThat(fleet.bytesCarried).isLessThan(bytes + drops * 2_000_000L);
        assertThat(b.drain("picks")).isEqualTo(large);
    }

    @Test
    void aFullQueuePausesOnlyItsOwnStreamAndSaysWhy() {
        b.create("full", QueueOptions.defaults().withQuota(1000));
        List<Integer> held = a.send("b/private$/full", 100, 62);
        List<Integer> sent = a.send(PICKS, 10, 20);
        fleet.runFor(Duration.ofSeconds(10));

        assertThat(b.drain("picks")).isEqualTo(sent);
        OutgoingInfo queue = a.outgoing("b/private$/full");
        assertThat(queue.count()).isEqualTo(90);
        assertThat(queue.delay().orElseThrow().reason()).contains("on b", "quota");
        assertThat(queue.delay().orElseThrow().nextAttempt()).isPresent();
        List<Integer> arrived = new ArrayList<>();
        fleet.poll(() -> arrived.addAll(b.drain("full")) && arrived.size() == 100, () -> "the rest");
        assertThat(arrived).isEqualTo(held);
    }

    @Test
    void anUnreachableMachinesQueueShowsTheErrorTheAddressTheNextAttemptAndItsOldestMessage() {
        b.machine.kill();
        Instant before = Instant.ofEpochMilli(a.machine.scheduler.wallMs());
        a.send(PICKS, 2, 20);
        fleet.runFor(Duration.ofMinutes(1));

        OutgoingInfo queue = a.outgoing(PICKS);
        OutgoingInfo.Delay delay = queue.delay().orElseThrow();
        assertThat(queue.state()).isEqualTo(OutgoingInfo.State.WAITING);
        assertThat(queue.oldest().orElseThrow()).isBetween(before, before.plusSeconds(1));
        assertThat(delay.reason()).contains("Connection refused");
        assertThat(delay.address()).isEqualTo(b.address);
        assertThat(delay.nextAttempt().orElseThrow()).isBetween(before.plusSeconds(60), before.plusSeconds(91));
        assertThat(a.status().stuckQueues()).isEqualTo(1);
    }

    @Test
    void aPauseOutlastsARestartAndAPurgeLeavesAGapThatTheStreamPassesOver() {
        List<Integer> sent = new ArrayList<>(a.send(PICKS, 2, 20));
        a.flush();
        a.run(new EnterpriseRequest.Pause(PICKS, true)).send(PICKS, 3, 20);
        a.restart();
        fleet.runFor(Duration.ofSeconds(5));
        assertThat(a.expect(Reply.Count.class, new Request.PurgeOutgoing(PICKS)).count())
                .isEqualTo(3);
        sent.addAll(a.send(PICKS, 2, 20));
        a.run(new EnterpriseRequest.Pause(PICKS, false)).flush();

        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    @Test
    void anOutgoingQueueThatHasLainEmptyForAMonthGoesAndComesBackWhenNeeded() {
        List<Integer> sent = new ArrayList<>(a.send(PICKS, 2, 20));
        a.send("b/private$/paused", 1, 20);
        a.flush();
        a.run(new EnterpriseRequest.Pause("b/private$/paused", true));
        fleet.runFor(Duration.ofHours(2));
        assertThat(a.outgoing()).hasSize(2);
        a.machine.scheduler.shiftWallClock(Duration.ofDays(31));
        fleet.runFor(Duration.ofHours(1));
        assertThat(a.outgoing()).extracting(OutgoingInfo::path).containsExactly("b/private$/paused");

        sent.addAll(a.send(PICKS, 2, 20));
        a.restart();
        a.flush();
        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    @Test
    void twoMachinesThatCannotDialEachOtherBackOff() {
        Site c = fleet.add("c").start().join(b);
        fleet.runFor(Duration.ofSeconds(1));
        c.behindNat = true;
        a.behindNat = true;

        a.send("c/private$/picks", 1, 20);
        long before = fleet.bytesCarried;
        fleet.runFor(Duration.ofMinutes(1));

        assertThat(a.outgoing("c/private$/picks").state()).isEqualTo(OutgoingInfo.State.WAITING);
        assertThat(fleet.bytesCarried - before).isLessThan(5000);
    }

    @Test
    void aLargeRemoteReadDoesNotWaitForATick() {
        b.send("picks", 20, 400_000);
        fleet.runFor(Duration.ofSeconds(5));
        long startNs = fleet.nowNs;

        assertThat(a.drain(PICKS)).hasSize(20);
        assertThat(Duration.ofNanos(fleet.nowNs - startNs)).isLessThan(Duration.ofSeconds(2));
    }

    @Test
    void aRedirectKeepsOrderAndThoseThatMayHaveLeftCanBeListed() {
        Site c = fleet.add("c")
                .start()
                .create("picks", QueueOptions.transactional())
                .join(b);
        a.send(PICKS, 1, 20);
        a.flush();
        fleet.poll(
                () -> a.call(new EnterpriseRequest.CheckDestination("c/private$/picks", false)) instanceof Reply.Done,
                () -> "the roster");
        fleet.cable(a, b).endAt(a).setStalled(true);
        List<Integer> sent = new ArrayList<>(a.send(PICKS, 7, 20));
        fleet.runFor(Duration.ofSeconds(1));
        b.cutPower();
        a.restart();
        sent.addAll(a.send(PICKS, 993, 20));

        Request inDoubt = new Request.Read(PICKS, Request.Read.Mode.PEEK, new Selector.Outgoing(0, true), 1000, 0, 0);
        assertThat(Samples.ids(a.expect(Reply.Messages.class, inDoubt))).isEqualTo(sent.subList(0, 7));
        a.run(new EnterpriseRequest.Redirect(PICKS, "c/private$/picks"));
        sent.addAll(a.send(PICKS, 5, 20));
        a.flush();
        assertThat(c.drain("picks")).isEqualTo(sent);
    }

    @Test
    void fiftyMachinesThatCanOnlyDialOutSendAndGetTheirMail() {
        List<Site> tills =
                IntStream.range(0, 50).mapToObj(i -> fleet.add("till-" + i)).toList();
        List<Integer> sent = new ArrayList<>();
        for (Site till : tills) {
            till.behindNat = true;
            sent.addAll(till.start()
                    .join(b)
                    .create("prices", QueueOptions.defaults())
                    .send(PICKS, 2, 20));
            till.flush();
        }

        assertThat(b.drain("picks")).isEqualTo(sent);
        for (Site till : tills) {
            // The controller has a link with it already. The other has to ask it to call.
            for (Site sender : List.of(b, a)) {
                List<Integer> prices = sender.send(till.path("prices"), 2, 20);
                sender.flush();
                assertThat(till.drain("prices")).isEqualTo(prices);
            }
        }
    }
}
