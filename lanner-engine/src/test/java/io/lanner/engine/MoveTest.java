package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.Trustees;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MoveTest {
    private static final String ORDERS = "./orders";

    private final Fleet fleet = new Fleet(1);
    private final Site hub = fleet.add("hub").start();
    private final Site old = fleet.add("old")
            .start()
            .join(hub)
            .create(ORDERS, QueueOptions.transactional().withJournal(true).withLabel("Orders"));
    private final Site next = fleet.add("next").start().join(hub);

    @BeforeEach
    void agree() {
        fleet.agree();
    }

    private void awaitMove() {
        fleet.poll(
                () -> hub.find(QueueCriteria.any()).equals(List.of("next/orders")),
                () -> "the move: " + old.directory());
        fleet.agree();
    }

    @Test
    void allThatTheQueueHoldsGoesWithItAndKeepsItsSenderAndItsTimers() {
        QueueInfo before = old.info(ORDERS);
        List<Integer> journalled = old.send(ORDERS, 1, 20);
        old.drain(ORDERS);
        List<Integer> poisoned = old.send(ORDERS, 1, 20);
        Reply.Messages held = old.expect(Reply.Messages.class, Samples.receive(ORDERS, 1));
        old.run(Samples.commit(
                Samples.move(held.queue(), held.deliveries().get(0).lookupId(), "poison")));
        List<Integer> waiting = new ArrayList<>(hub.send("old/orders", 1, Limits.INLINE_BODY_BYTES + 1));
        hub.flush();
        waiting.addAll(next.send("old/orders", 1, 20));
        next.flush();
        waiting.addAll(old.send(ORDERS, 1, 20));
        List<Integer> delayed = old.send(ORDERS, 1, 20, timed(Terms.NEVER, 60_000));
        List<Integer> expiring = old.send(ORDERS, 1, 20, timed(30_000, 0));
        fleet.runFor(Duration.ofSeconds(20));
        next.machine.scheduler.shiftWallClock(Duration.ofDays(3));

        old.move(ORDERS, next);
        awaitMove();
        fleet.runFor(Duration.ofSeconds(15));

        assertThat(next.info(ORDERS))
                .extracting(QueueInfo::id, QueueInfo::settings, QueueInfo::createTime)
                .containsExactly(before.id(), before.settings(), before.createTime());
        assertThat(old.status().messages()).isZero();
        assertThat(next.drain(ORDERS + ";journal")).isEqualTo(journalled);
        assertThat(next.drain(ORDERS + ";poison")).isEqualTo(poisoned);
        assertThat(next.drain("./deadletter$")).isEqualTo(expiring);
        List<Delivery> moved = next.take(ORDERS);
        assertThat(Samples.ids(new Reply.Messages(0, false, moved))).isEqualTo(waiting);
        assertThat(moved).extracting(each -> each.provenance().source()).containsExactly("hub", "next", "old");
        fleet.runFor(Duration.ofSeconds(25));
        assertThat(old.drain(ORDERS)).as("by its old path").isEqualTo(delayed);
    }

    private static Terms timed(long receiveMs, long delayMs) {
        return new Terms(
                0, false, Terms.DeadLetters.FAILURES, Terms.NEVER, receiveMs, delayMs, null, Protection.NONE, false);
    }

    @Test
    void itWaitsForAReceiverWhoseMessageThenKeepsItsPlace() {
        List<Integer> sent = old.send(ORDERS, 3, 20);
        Reply.Messages held = old.expect(Reply.Messages.class, Samples.receive(ORDERS, 1));

        old.move(ORDERS, next);
        fleet.runFor(Duration.ofSeconds(5));
        assertThat(old.directory().problems()).singleElement().asString().contains("waits for its receivers");
        assertThat(old.drain(ORDERS)).isEmpty();

        old.run(new Request.Abort(0, Samples.removals(held), true));
        awaitMove();
        List<Delivery> moved = next.take(ORDERS);
        assertThat(Samples.ids(new Reply.Messages(0, false, moved))).isEqualTo(sent);
        assertThat(moved.get(0).earlierDeliveries()).isEqualTo(1);
    }

    @Test
    void aTransactionAndAnIdempotencyKeyFromBeforeItStayGood() {
        for (Site site : fleet.sites) {
            site.run(Samples.commit(List.of(new Operation.Advance("old/orders", "k", 0, new Mark(5, 0, 0, 0)))));
        }
        old.client().tell(new Request.Stage(7, List.of(Samples.send(ORDERS, 1, 3, false, 20))));

        old.move(ORDERS, next);
        awaitMove();
        old.run(new Request.Commit(7, 1, true, List.of())).flush();

        assertThat(next.drain(ORDERS)).containsExactly(1);
        assertThat(fleet.sites)
                .allSatisfy(site -> assertThat(site.expect(Reply.Marked.class, new Request.GetMark("Label:Orders", "k"))
                                .mark()
                                .position())
                        .as(site.name())
                        .isEqualTo(5));
    }

    @Test
    void theOldMachineCanBeRemovedAndItsPathStillLeadsToTheQueue() {
        hub.run(new EnterpriseRequest.CheckDestination("old/orders", false))
                .run(new EnterpriseRequest.Pause("old/orders", true));
        List<Integer> sent = new ArrayList<>(hub.send("old/orders", 2, 20));
        old.move(ORDERS, next);
        awaitMove();

        hub.run(new Amendment.RemoveMachine("old")).run(new EnterpriseRequest.Pause("old/orders", false));
        sent.addAll(hub.send("old/orders", 1, 20));
        hub.flush();
        Site late = fleet.add("late").start().join(hub);
        sent.addAll(late.send("old/orders", 1, 20));
        late.flush();

        assertThat(next.drain(ORDERS)).isEqualTo(sent);
    }

    @Test
    void aNewMachineWithTheOldOnesNameGetsNothingThatIsSentToTheQueue() {
        List<Integer> sent = new ArrayList<>(hub.send("old/orders", 1, 20));
        hub.flush();
        old.move(ORDERS, next);
        awaitMove();
        next.machine.kill();
        sent.addAll(hub.send("next/orders", 1, 20));

        hub.run(new Amendment.RemoveMachine("old"));
        old.machine.kill();
        Site namesake = fleet.add("old");
        namesake.address = "new.test:18010";
        namesake.start().join(hub).create(ORDERS, QueueOptions.transactional());
        fleet.agree();
        sent.addAll(hub.send("next/orders", 1, 20));
        next.start();
        hub.flush();
        sent.addAll(hub.send("next/orders", 1, 20));
        List<Integer> its = hub.send("old/orders", 1, 20);
        hub.flush();

        assertThat(next.drain(ORDERS)).isEqualTo(sent);
        assertThat(namesake.drain(ORDERS)).isEqualTo(its);
    }

    @Test
    void ifItsNewMachineIsRemovedOnTheWayItsMessagesAreDeadLettersAndItsNameIsFree() {
        List<Integer> sent = old.send(ORDERS, 3, 20);
        old.expect(Reply.Messages.class, Samples.receive(ORDERS, 1));
        old.move(ORDERS, next);
        next.machine.kill();
        old.restart(); // It frees the one that is held.
        fleet.runFor(Duration.ofSeconds(5));
        assertThat(old.directory().problems()).singleElement().asString().contains("on their way");

        hub.run(new Amendment.RemoveMachine("next"));
        fleet.runFor(Duration.ofMinutes(1));

        assertThat(old.drain("./deadletter$")).isEqualTo(sent);
        assertThat(hub.find(QueueCriteria.any())).isEmpty();
        old.create(ORDERS, QueueOptions.transactional());
        List<Integer> later = hub.send("old/orders", 1, 20);
        hub.flush();
        assertThat(old.drain(ORDERS)).isEqualTo(later);
    }

    @Test
    void itsNameIsFreeAgainOnceItIsDeleted() {
        old.move(ORDERS, next);
        awaitMove();
        hub.send("old/orders", 1, 20);
        hub.flush();
        assertThat(old.refusal(new Request.CreateQueue(ORDERS, QueueOptions.defaults(), false))
                        .code())
                .isEqualTo(ErrorCode.MANAGED_ELSEWHERE);

        next.run(new Request.DeleteQueue(ORDERS));
        fleet.agree();
        old.create(ORDERS, QueueOptions.defaults());
        List<Integer> sent = hub.send("old/orders", 1, 20);
        hub.flush();

        assertThat(old.drain(ORDERS)).isEqualTo(sent);
    }

    @Test
    void aSenderThatMissedTheMoveDoesNotOvertakeItsMessagesWhenTheQueueComesBack() {
        Site till = fleet.add("till").start().join(hub);
        fleet.agree();
        List<Integer> sent = new ArrayList<>(till.send("old/orders", 1, 20));
        till.flush();
        fleet.setCutOff(till, true);
        sent.addAll(till.send("old/orders", 1, 20));
        old.move(ORDERS, next);
        awaitMove();

        old.run(new DirectoryRequest.ExpectQueue(
                next.expect(DirectoryReply.Particulars.class, new DirectoryRequest.PlanMove(ORDERS, "old"))));
        fleet.setCutOff(till, false);
        fleet.runFor(Duration.ofMinutes(1));
        next.run(new DirectoryRequest.HandOver(ORDERS, "old"));
        fleet.poll(() -> hub.find(QueueCriteria.any()).equals(List.of("old/orders")), () -> "the move back");
        till.flush();

        assertThat(old.drain(ORDERS)).isEqualTo(sent);
    }

    @Test
    void whatCannotMoveIsRefusedWithTheCause() {
        old.create("mine", QueueOptions.defaults()).run(new AccessRequest.SetGroup("tills", true));
        hub.create(ORDERS, QueueOptions.defaults());

        assertThat(old.refusal(new DirectoryRequest.PlanMove("mine", "next")).message())
                .contains("is private");
        assertThat(old.refusal(new DirectoryRequest.PlanMove(ORDERS, "old")).message())
                .contains("already");
        assertThat(old.refusal(new DirectoryRequest.PlanMove(ORDERS, "nowhere")).code())
                .isEqualTo(ErrorCode.MACHINE_NOT_FOUND);
        assertThat(hub.refusal(new DirectoryRequest.ExpectQueue(old.expect(
                                DirectoryReply.Particulars.class, new DirectoryRequest.PlanMove(ORDERS, "hub"))))
                        .code())
                .isEqualTo(ErrorCode.QUEUE_EXISTS);
        old.run(new AccessRequest.EditList(ORDERS, false, AccessRequest.EditList.Edit.DENY, "tills", Rights.SEND));
        assertThat(old.refusal(new DirectoryRequest.PlanMove(ORDERS, "next")).message())
                .contains("group:tills", "group of the enterprise");
    }

    @Test
    void aSecondAttemptBringsTheRightsAndSettingsAsTheyAreThen() {
        old.run(new AccessRequest.EditList(ORDERS, false, AccessRequest.EditList.Edit.ALLOW, "everyone", Rights.PEEK));
        next.run(new DirectoryRequest.ExpectQueue(
                old.expect(DirectoryReply.Particulars.class, new DirectoryRequest.PlanMove(ORDERS, "next"))));
        old.run(new AccessRequest.EditList(ORDERS, false, AccessRequest.EditList.Edit.REVOKE, "everyone", Rights.PEEK))
                .run(new Request.UpdateQueue(ORDERS, QueueOptions.defaults().withLabel("Later")));

        old.move(ORDERS, next);
        awaitMove();

        assertThat(next.expect(Reply.Permissions.class, new AccessRequest.GetList(ORDERS, false))
                        .list()
                        .entryOf(Trustees.EVERYONE)
                        .allowed())
                .isEqualTo(Rights.NONE);
        assertThat(next.info(ORDERS).label()).isEqualTo("Later");
    }

    @Test
    void aMachineCannotPushAQueuesMessagesOnOneThatDoesNotExpectThem() {
        next.create(ORDERS, QueueOptions.defaults());
        old.send(ORDERS, 2, 20);

        old.run(new DirectoryRequest.HandOver(ORDERS, "next"));
        fleet.runFor(Duration.ofSeconds(10));

        assertThat(next.info(ORDERS).count()).isZero();
        assertThat(old.outgoing().get(0).count()).isEqualTo(2);
        assertThat(old.outgoing().get(0).delay().orElseThrow().reason()).contains("not expected");
    }
}
