package io.lanner.engine;

import static io.lanner.core.wire.Terms.DeadLetters.FAILURES;
import static io.lanner.core.wire.Terms.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.Acknowledgment;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Timers against clocks that the test moves. A sends, to itself or to B. */
class TimersTest {
    private static final String PICKS = "b/private$/picks";
    private static final long HOUR_MS = Duration.ofHours(1).toMillis();

    private final Fleet fleet = new Fleet(1);
    private final Site b = fleet.add("b").start().create("picks", QueueOptions.transactional());
    private final Site a = fleet.add("a")
            .start()
            .join(b)
            .create("orders", QueueOptions.transactional())
            .create("admin", QueueOptions.defaults());

    @Test
    void aDelayedSendIsListedOutlastsARestartAndAJumpingClockAndIsReleasedOnce() {
        a.run(Samples.transaction(List.of(message("orders", 1001, delayed(600_000)))));
        a.client().tell(new Request.Stage(7, List.of(message("orders", 1002, delayed(600_000)))));
        a.run(new Request.Abort(7, List.of(), true));
        List<Integer> later = a.send("orders", 2, 20);
        a.restart();

        shift(a, Duration.ofDays(-1));
        fleet.runFor(Duration.ofMinutes(20));
        assertThat(a.drain("orders")).isEqualTo(later);
        assertThat(a.info("orders").scheduled()).isEqualTo(1);
        assertThat(Samples.ids(a.expect(Reply.Messages.class, Samples.peek("orders;scheduled$", 0, 10))))
                .containsExactly(1001);

        shift(a, Duration.ofDays(1));
        assertThat(a.drain("orders")).containsExactly(1001);
        shift(a, Duration.ofDays(-1));
        a.restart();
        shift(a, Duration.ofDays(2));
        assertThat(a.status().messages()).isZero();
    }

    @Test
    void aDelayEndsOnTheMillisecondAndKeepsTheOrderOfItsMessages() {
        List<Integer> sent = a.send("orders", 2000, 20, delayed(10_250));

        fleet.runFor(Duration.ofSeconds(9));
        assertThat(a.drain("orders")).isEmpty();
        fleet.runFor(Duration.ofMillis(1350));
        assertThat(a.drain("orders")).isEqualTo(sent);
    }

    @Test
    void aDelayedMessageTravelsAtOnceAndIsReleasedWithNoLinkWhateverTheTwoClocksSay() {
        shift(b, Duration.ofDays(-300));
        List<Integer> sent = a.send(
                PICKS, 3, 20, new Terms(0, false, FAILURES, NEVER, 60_000, 600_000, null, Protection.NONE, false));
        a.flush();
        a.machine.kill();

        fleet.runFor(Duration.ofMinutes(9));
        assertThat(b.info("picks").scheduled()).isEqualTo(3);
        fleet.runFor(Duration.ofSeconds(90));
        assertThat(b.drain("picks")).isEqualTo(sent);
    }

    @Test
    void afterThirtyDaysWithNoLinkThoseWithALimitAreDeadLettersAndTheOthersArrive() {
        fleet.setCutOff(b, true);
        fleet.runFor(Duration.ofMinutes(1));
        List<Integer> lasting = new ArrayList<>(a.send(PICKS, 5, 20));
        List<Integer> limited = a.send(PICKS, 5, 20, reachWithin(HOUR_MS));
        lasting.addAll(a.send(PICKS, 5, 20));

        fleet.sites.forEach(site -> shift(site, Duration.ofDays(30)));
        List<Delivery> letters = a.take("./deadletter$");
        fleet.setCutOff(b, false);
        a.flush();

        assertThat(b.drain("picks")).isEqualTo(lasting);
        assertThat(Samples.ids(new Reply.Messages(0, false, letters))).isEqualTo(limited);
        assertThat(letters)
                .extracting(Delivery::provenance)
                .containsOnly(new Provenance(
                        "a",
                        true,
                        PICKS,
                        Acknowledgment.REACH_QUEUE_TIMEOUT,
                        "its time ran out before it reached its queue"));
        assertThat(outcomes()).hasSize(5).containsOnly(Acknowledgment.REACH_QUEUE_TIMEOUT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMessageThatMayHaveLeftHasNoVerdictUntilItsDestinationAnswers(boolean arrived) {
        a.send(PICKS, 1, 20);
        a.flush();
        b.drain("picks");
        fleet.cable(a, b).endAt(arrived ? a : b).setStalled(true);
        List<Integer> sent = a.send(PICKS, 1, 20, reachWithin(2000));
        fleet.runFor(Duration.ofMillis(500));
        fleet.setCutOff(b, true);
        a.restart();

        fleet.runFor(Duration.ofHours(1));
        assertThat(a.status().deadLetters()).isZero();
        assertThat(outcomes()).isEmpty();
        assertThat(Samples.ids(a.expect(Reply.Messages.class, Samples.peek(PICKS, new Selector.Outgoing(0, true)))))
                .isEqualTo(sent);

        fleet.setCutOff(b, false);
        a.flush();
        b.flush();
        assertThat(arrived ? b.drain("picks") : a.drain("./deadletter$")).isEqualTo(sent);
        assertThat(outcomes())
                .containsExactly(arrived ? Acknowledgment.REACH_QUEUE : Acknowledgment.REACH_QUEUE_TIMEOUT);
        assertThat(a.status().messages() + b.status().messages()).isZero();
    }

    @Test
    void aMessageThatWaitsForRoomExpiresOnItsSendersMachine() {
        b.create("full", QueueOptions.defaults().withQuota(10));
        List<Integer> sent = a.send("b/private$/full", 3, 100, reachWithin(5000));

        fleet.runFor(Duration.ofSeconds(10));

        assertThat(a.drain("./deadletter$")).isEqualTo(sent);
    }

    @Test
    void aTransactionWhoseLastMessageExpiredOnTheWayStillArrivesAndEndsThere() {
        a.run(new EnterpriseRequest.CheckDestination(PICKS, false)).run(new EnterpriseRequest.Pause(PICKS, true));
        a.run(Samples.transaction(List.of(message(PICKS, 1001, Terms.PLAIN), message(PICKS, 1002, reachWithin(1000)))));
        a.run(Samples.transaction(List.of(message(PICKS, 1003, Terms.PLAIN))));
        fleet.runFor(Duration.ofSeconds(2));

        a.run(new EnterpriseRequest.Pause(PICKS, false)).flush();

        assertThat(b.take("picks")).hasSize(2).allMatch(delivery -> delivery.first() && delivery.last());
        assertThat(a.drain("./xactdeadletter$")).containsExactly(1002);
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit", "abort", "crash"})
    void aLockedMessageWhoseTimeRunsOutWaitsForTheOutcome(String outcome) {
        List<Integer> sent =
                a.send("orders", 1, 20, new Terms(0, false, FAILURES, NEVER, 1000, 0, null, Protection.NONE, false));
        List<Operation> removals = Samples.removals(a.expect(Reply.Messages.class, Samples.receive("orders", 1)));
        a.send("admin", 50, 100_000); // So that a checkpoint comes after its timer has gone off.
        fleet.runFor(Duration.ofSeconds(2));
        a.drain("admin");
        fleet.runFor(Duration.ofSeconds(10));
        assertThat(a.status().deadLetters()).isZero();

        switch (outcome) {
            case "commit" -> a.run(Samples.commit(removals));
            case "abort" -> a.run(new Request.Abort(0, removals, true));
            default -> a.restart();
        }
        fleet.runFor(Duration.ofMillis(100));

        assertThat(a.info("orders").count()).isZero();
        assertThat(a.drain("./deadletter$")).isEqualTo(outcome.equals("commit") ? List.of() : sent);
    }

    @Test
    void noExpiredMessageIsHandedOutWhileAGreatManyAreBeingDealtWith() {
        a.send("orders", 20_000, 20, new Terms(0, false, FAILURES, NEVER, HOUR_MS, 0, null, Protection.NONE, false));
        List<Integer> lasting = a.send("orders", 1, 20);
        a.machine.kill();
        a.machine.scheduler.shiftWallClock(Duration.ofHours(2));

        assertThat(a.start().drain("orders")).isEqualTo(lasting);
        assertThat(a.status().deadLetters()).isEqualTo(20_000);
    }

    @Test
    void aJournalDropsItsCopiesByAge() {
        a.run(new Request.UpdateQueue(
                "orders", QueueOptions.defaults().withJournal(true).withJournalAge(Duration.ofDays(2))));
        a.send("orders", 3, 20);
        a.drain("orders");
        shift(a, Duration.ofDays(1));
        List<Integer> newer = a.send("orders", 2, 20);
        a.drain("orders");
        assertThat(a.info("orders").journalCount()).isEqualTo(5);

        shift(a, Duration.ofDays(1));

        assertThat(a.drain("./private$/orders/journal$")).isEqualTo(newer);
    }

    @Test
    void aPurgeOfAnOutgoingQueueTellsWhichMessagesMayHaveLeft() {
        a.send(PICKS, 1, 20);
        a.flush();
        fleet.cable(a, b).endAt(b).setStalled(true);
        a.send(PICKS, 1, 20, reachWithin(HOUR_MS));
        fleet.runFor(Duration.ofMillis(100));
        a.run(new EnterpriseRequest.Pause(PICKS, true)).send(PICKS, 1, 20, reachWithin(HOUR_MS));

        a.expect(Reply.Count.class, new Request.PurgeOutgoing(PICKS));
        a.restart();
        fleet.runFor(Duration.ofSeconds(1));

        assertThat(outcomes()).containsExactly(Acknowledgment.OUTCOME_UNKNOWN, Acknowledgment.PURGED);
        assertThat(a.status().bytes()).isZero();
    }

    @Test
    void aMessageThatLeftBeforeARedirectIsNeverCalledUndelivered() {
        fleet.add("c").start().join(b);
        a.send(PICKS, 1, 20);
        a.flush();
        fleet.poll(
                () -> a.call(new EnterpriseRequest.CheckDestination("c/private$/picks", false)) instanceof Reply.Done,
                () -> "the roster");
        fleet.cable(a, b).endAt(a).setStalled(true);
        a.send(PICKS, 1, 20, reachWithin(HOUR_MS));
        fleet.runFor(Duration.ofMillis(100));
        b.cutPower();

        a.run(new EnterpriseRequest.Redirect(PICKS, "c/private$/picks")).send(PICKS, 1, 20);
        a.flush();

        assertThat(a.take("./deadletter$"))
                .extracting(letter -> letter.provenance().outcome())
                .containsExactly(Acknowledgment.OUTCOME_UNKNOWN, Acknowledgment.BAD_DESTINATION_QUEUE);
    }

    @Test
    void aMessageThatAnotherMachineIsReceivingWhenItsQueueIsDeletedHasAnUnknownOutcome() {
        a.send("orders", 2, 20, new Terms(8, false, FAILURES, NEVER, NEVER, 0, null, Protection.NONE, false));
        b.expect(Reply.Messages.class, Samples.receive(a.path("orders"), 1));

        a.run(new Request.DeleteQueue("orders"));
        fleet.runFor(Duration.ofSeconds(1));

        assertThat(outcomes()).containsExactly(Acknowledgment.OUTCOME_UNKNOWN, Acknowledgment.QUEUE_DELETED);
    }

    private void shift(Site site, Duration by) {
        site.machine.scheduler.shiftWallClock(by);
        fleet.runFor(Duration.ofSeconds(2));
    }

    private List<Acknowledgment> outcomes() {
        return a.take("admin").stream()
                .map(told -> Envelope.decode(told.message()).terms().acknowledgment())
                .toList();
    }

    private static Terms delayed(long ms) {
        return new Terms(0, false, FAILURES, NEVER, NEVER, ms, null, Protection.NONE, false);
    }

    private static Terms reachWithin(long ms) {
        return new Terms(5, false, FAILURES, ms, NEVER, 0, null, Protection.NONE, false);
    }

    private static Operation.Send message(String path, int id, Terms terms) {
        return Samples.send(path, id, 3, false, terms, Samples.properties("./private$/admin", ""), 20);
    }
}
