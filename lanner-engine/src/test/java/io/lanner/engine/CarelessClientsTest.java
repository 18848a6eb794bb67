package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.store.Geometry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each meets a limit in {@link Caps}, and another client carries on. */
class CarelessClientsTest {
    private static final String QUEUE = "orders";
    private static final Duration A_MOMENT = Duration.ofSeconds(2);
    private static final int BODY_BYTES = 100_000;

    /** The limits are made for the standard sizes. */
    private final SimulatedMachine machine = new SimulatedMachine(1, Geometry.STANDARD).start();

    private final User careless = new User(machine);
    private final User other = new User(machine).create(QUEUE).create("other");

    @Test
    void aClientThatStopsReadingGetsNoMoreMessagesAndInTheEndLosesThoseItHolds() {
        List<Integer> sent = other.send(QUEUE, 50, BODY_BYTES);
        Wire wire = careless.client.wire();
        wire.stopReadingReplies();
        sent.forEach(id -> careless.client.submit(Samples.receive(QUEUE, 1)));
        machine.runFor(A_MOMENT);

        assertThat((long) wire.unreadBytes())
                .isBetween(Caps.UNSENT_BYTES_FOR_DELIVERY, Caps.UNSENT_BYTES_FOR_DELIVERY + BODY_BYTES);
        int held = wire.unreadBytes() / BODY_BYTES;
        assertThat(other.drain(QUEUE)).isEqualTo(sent.subList(held, sent.size()));

        machine.runUntil(wire::isClosed);
        careless.client.goAway();
        assertThat(other.drain(QUEUE)).isEqualTo(sent.subList(0, held));
    }

    @Test
    void aClientThatAsksAndNeverReadsIsNoLongerListenedTo() {
        IntStream.range(0, 100).forEach(i -> other.create("queue-with-a-long-name-to-make-a-long-list-" + i));
        Wire wire = careless.client.wire();
        wire.stopReadingReplies();
        IntStream.range(0, 2000).forEach(i -> careless.client.submit(new Request.ListQueues(".", "")));
        machine.runFor(A_MOMENT);

        assertThat(wire.engineReads()).isFalse();
        assertThat((long) wire.unreadBytes()).isLessThan(Caps.UNSENT_BYTES_FOR_INPUT + BODY_BYTES);
        assertThatTheOtherCarriesOn();
    }

    @Test
    void aClientThatReceivesAndNeverCommitsIsRefusedMore() {
        int batch = 10_000;
        for (int sent = 0; sent <= Caps.LOCKS_PER_CONNECTION; sent += batch) {
            other.succeed(Samples.commit(messages(batch)));
        }
        int locked = 0;
        while (locked < Caps.LOCKS_PER_CONNECTION) {
            locked += careless.lock(QUEUE, batch).deliveries().size();
        }

        assertThatItMeets(Caps.LOCKS_PER_CONNECTION, careless.refusal(Samples.receive(QUEUE, 1)));
        assertThat(other.receive(QUEUE, 1)).containsExactly(locked + 1);
    }

    @Test
    void aClientThatStagesAndNeverCommitsHasItsNextTransactionRefused() {
        List<Operation> removals =
                Collections.nCopies(Caps.STAGED_OPERATIONS_PER_CONNECTION / 4, new Operation.Remove(1, 1));
        careless.client.wire();
        IntStream.rangeClosed(1, 4).forEach(handle -> careless.client.tell(new Request.Stage(handle, removals)));
        careless.client.tell(new Request.Stage(5, messages(1)));

        assertThatItMeets(
                Caps.STAGED_OPERATIONS_PER_CONNECTION, careless.refusal(new Request.Commit(5, 1, true, List.of())));
        assertThatTheOtherCarriesOn();
    }

    @Test
    void aClientThatPilesUpWaitingReadsIsRefusedMore() {
        Request forEver = new Request.Read(QUEUE, Request.Read.Mode.RECEIVE, Selector.FRONT, 1, Long.MAX_VALUE, 0);
        IntStream.range(0, Caps.WAITING_READS_PER_CONNECTION).forEach(i -> careless.client.submit(forEver));

        assertThatItMeets(Caps.WAITING_READS_PER_CONNECTION, careless.refusal(forEver));
        assertThatTheOtherCarriesOn();
    }

    @Test
    void aClientThatGivesTwoReadsOneNumberLeavesNoneBehindToHideMessages() {
        Wire wire = careless.client.wire();
        wire.stopReadingReplies();
        Request forEver = new Request.Read(QUEUE, Request.Read.Mode.RECEIVE, Selector.FRONT, 1, Long.MAX_VALUE, 0);
        wire.write(new Request.Frame(1, 1, forEver));
        wire.write(new Request.Frame(1, 1, forEver));
        machine.runFor(A_MOMENT);
        careless.client.goAway();
        machine.runFor(A_MOMENT);

        assertThat(other.send(QUEUE, 2, 10)).isEqualTo(other.drain(QUEUE));
    }

    private List<Operation> messages(int count) {
        return IntStream.range(0, count)
                .<Operation>mapToObj(i -> other.message(QUEUE, machine.ledger.newMessageId(), 0))
                .toList();
    }

    private static void assertThatItMeets(int limit, Reply.Failed refusal) {
        assertThat(refusal.code()).isEqualTo(ErrorCode.INSUFFICIENT_RESOURCES);
        assertThat(refusal.message()).contains("the limit of " + limit);
    }

    private void assertThatTheOtherCarriesOn() {
        assertThat(other.send("other", 3, 10)).isEqualTo(other.drain("other"));
    }
}
