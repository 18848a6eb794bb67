package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What makes it safe to ask again: sessions and idempotency keys, and how long they last. */
class RepeatsTest {
    private static final String QUEUE = "orders";
    private static final Duration A_FEW_TICKS = Duration.ofSeconds(3);
    private static final Mark USED = new Mark(1, 0, 0, 0);

    private final SimulatedMachine machine = new SimulatedMachine(1, SimulatedMachine.TINY).start();
    private final User user = new User(machine).create(QUEUE);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClientThatLostTheReplyToACommitLearnsItsOutcomeAndMakesNoSecondCopy(boolean restart) {
        List<Reply> replies = loseReplyTo(user.sending(QUEUE, 10));
        if (restart) {
            machine.cutPower();
            machine.start();
        }

        comeBack();

        assertThat(replies).containsExactly(Reply.DONE);
        assertThat(user.drain(QUEUE)).hasSize(1);
    }

    @Test
    void aRefusalIsRepeatedAlthoughItsCauseHasGone() {
        List<Reply> replies = loseReplyTo(user.sending("later", 10));
        new User(machine).create("later");
        machine.cutPower();
        machine.start();

        comeBack();

        assertThat(((Reply.Failed) replies.get(0)).code()).isEqualTo(ErrorCode.QUEUE_NOT_FOUND);
        assertThat(user.drain("later")).isEmpty();
    }

    @Test
    void aDelayedCommitAppliesOnceAndTakesNothingOfTheNextTransactionWithIt() {
        Wire old = user.client.wire();
        old.setDelayed(true);
        Call first = user.client.submit(new Request.Commit(1, 0, true, List.of(user.message(QUEUE, 1, 10))));
        user.client.abandonConnection();
        machine.runUntil(() -> user.client.unanswered() == 0);
        user.client.tell(new Request.Stage(2, List.of(user.message(QUEUE, 2, 10))));
        user.status();

        old.setDelayed(false);
        machine.runFor(A_FEW_TICKS);
        user.succeed(new Request.Abort(2, List.of(), true));

        assertThat(first.reply).isEqualTo(Reply.DONE);
        assertThat(first.timesSent).isEqualTo(2);
        assertThat(old.isClosed()).isTrue();
        assertThat(user.drain(QUEUE)).containsExactly(1);
    }

    @Test
    void anOutcomeIsKeptForADay() {
        List<Reply> replies = loseReplyTo(user.sending(QUEUE, 10));
        pass(Duration.ofHours(24).minusMinutes(1));

        comeBack();

        assertThat(replies).containsExactly(Reply.DONE);
    }

    @Test
    void afterADayTheOutcomeIsUnknownAndTheCommitIsNotRunAgain() {
        List<Reply> replies = loseReplyTo(user.sending(QUEUE, 10));
        pass(Duration.ofHours(24));
        machine.cutPower();
        machine.start();

        comeBack();

        assertThat(replies).containsExactly(SimulatedClient.UNKNOWN);
        assertThat(user.drain(QUEUE)).hasSize(1);
    }

    @Test
    void aJumpOfTheWallClockEndsNoSession() {
        List<Reply> replies = loseReplyTo(user.sending(QUEUE, 10));
        machine.scheduler.shiftWallClock(Duration.ofDays(30));
        machine.runFor(A_FEW_TICKS);

        comeBack();

        assertThat(replies).containsExactly(Reply.DONE);
    }

    @Test
    void aKeyLastsAtLeastAWeekAndAtMostTwoThroughRestarts() {
        user.succeed(sendingWithKey("first"));
        machine.runFor(A_FEW_TICKS);
        pass(Duration.ofDays(6));
        user.succeed(sendingWithKey("second"));
        assertThat(user.client.call(sendingWithKey("first"))).isEqualTo(new Reply.Marked(USED));

        pass(Duration.ofDays(1));
        machine.cutPower();
        machine.start();
        pass(Duration.ofDays(6).minusMinutes(1));
        assertThat(user.client.call(sendingWithKey("second"))).isEqualTo(new Reply.Marked(USED));

        pass(Duration.ofDays(2));
        assertThat(user.client.call(sendingWithKey("first"))).isEqualTo(Reply.DONE);
        assertThat(user.client.call(sendingWithKey("second"))).isEqualTo(Reply.DONE);
        assertThat(user.drain(QUEUE)).hasSize(4);
    }

    private Request sendingWithKey(String key) {
        return Samples.commit(List.of(
                user.message(QUEUE, machine.ledger.newMessageId(), 10), new Operation.Advance(QUEUE, key, 0, USED)));
    }

    /** The engine answers, the client misses that and stays away. Returns where its reply will be put. */
    private List<Reply> loseReplyTo(Request request) {
        List<Reply> replies = new ArrayList<>();
        Wire wire = user.client.wire();
        wire.stopReadingReplies();
        user.client.submit(request, replies::add);
        machine.runUntil(() -> wire.unreadBytes() > 0);
        user.client.goAway();
        machine.runFor(A_FEW_TICKS);
        return replies;
    }

    private void comeBack() {
        user.client.comeBack();
        machine.runUntil(() -> user.client.unanswered() == 0);
    }

    private void pass(Duration duration) {
        machine.scheduler.pass(duration.toNanos());
        machine.runFor(A_FEW_TICKS);
    }
}
