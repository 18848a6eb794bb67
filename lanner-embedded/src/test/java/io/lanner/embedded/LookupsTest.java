package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.texts;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Cursor;
import io.lanner.ExclusiveReceive;
import io.lanner.LookupAction;
import io.lanner.Message;
import io.lanner.MessageEnumerator;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LookupsTest extends Contract {
    @Test
    void aMessageIsFoundByItsIdAmongMoreThanAreLeftUnindexed() {
        List<MessageId> ids = new ArrayList<>();
        manager.inTransaction(tx -> numbers(40_000).forEach(number -> ids.add(orders.send(number, tx))));

        assertThat(orders.peekById(ids.get(39_999)).orElseThrow().bodyText()).isEqualTo("39999");
        assertThat(orders.receiveById(ids.get(123)).orElseThrow().bodyText()).isEqualTo("123");
        assertThat(orders.peekById(ids.get(123))).isEmpty();
        restart(EmbeddedOptions.defaults());
        assertThat(orders.receiveById(ids.get(20_000)).orElseThrow().bodyText()).isEqualTo("20000");
    }

    @Test
    void aCorrelationIdFindsTheFirstUnlockedMessageAndItsCaseCountsUnlessItIsAnId() {
        MessageId request = plain.send("request");
        plain.send(correlated("Abc", "first"));
        plain.send(correlated("Abc", "second"));
        plain.send(correlated(request.toString(), "reply"));

        try (Transaction tx = manager.begin()) {
            assertThat(plain.receiveByCorrelationId("Abc", ZERO, tx)
                            .orElseThrow()
                            .bodyText())
                    .isEqualTo("first");
            assertThat(plain.peekByCorrelationId("Abc").orElseThrow().bodyText())
                    .isEqualTo("second");
        }

        assertThat(plain.peekByCorrelationId("Abc").orElseThrow().abortCount()).isEqualTo(1);
        assertThat(plain.peekByCorrelationId("abc")).isEmpty();
        assertThat(plain.receiveByCorrelationId(request.toString().toUpperCase(Locale.ROOT))
                        .orElseThrow()
                        .bodyText())
                .isEqualTo("reply");
        assertFails(ErrorCode.INVALID_PARAMETER, () -> plain.peekByCorrelationId(""));
    }

    @Test
    void lookupIdsWalkTheQueueInBothDirections() {
        plain.send(Message.builder().body("low").priority(1).build());
        plain.send(Message.builder().body("express").express(true).build());
        plain.send(Message.builder().body("high").priority(7).build());

        Message first = plain.peekByLookupId(LookupAction.FIRST, 0).orElseThrow();
        Message middle =
                plain.peekByLookupId(LookupAction.NEXT, first.lookupId()).orElseThrow();
        Message last = plain.peekByLookupId(LookupAction.LAST, 0).orElseThrow();

        assertThat(texts(List.of(first, middle, last))).containsExactly("high", "express", "low");
        assertThat(plain.peekByLookupId(LookupAction.PREVIOUS, last.lookupId())
                        .orElseThrow()
                        .id())
                .isEqualTo(middle.id());
        assertThat(plain.peekByLookupId(LookupAction.PREVIOUS, first.lookupId()))
                .isEmpty();
        try (Transaction tx = manager.begin()) {
            assertThat(plain.receiveByLookupId(LookupAction.CURRENT, middle.lookupId(), tx))
                    .isPresent();
            assertFails(ErrorCode.MESSAGE_LOCKED_UNDER_TRANSACTION, () -> plain.receiveByLookupId(middle.lookupId()));
            assertThat(plain.receiveByLookupId(LookupAction.NEXT, first.lookupId())
                            .orElseThrow()
                            .bodyText())
                    .isEqualTo("low");
            tx.commit();
        }
        assertThat(plain.receiveByLookupId(middle.lookupId())).isEmpty();
        assertFails(ErrorCode.INVALID_PARAMETER, () -> plain.peekByLookupId(LookupAction.LAST, 5));
    }

    @Test
    void aCursorFollowsMsmqsRules() {
        numbers(3).forEach(plain::send);
        Cursor cursor = plain.cursor();

        assertThat(cursor.peekCurrent(ZERO).orElseThrow().bodyText()).isEqualTo("0");
        assertThat(cursor.peekNext(ZERO).orElseThrow().bodyText()).isEqualTo("1");
        assertThat(cursor.receive(ZERO).orElseThrow().bodyText()).isEqualTo("1");
        assertFails(ErrorCode.ILLEGAL_CURSOR_ACTION, () -> cursor.peekNext(ZERO));
        plain.receiveById(cursor.peekCurrent(ZERO).orElseThrow().id());
        assertFails(ErrorCode.MESSAGE_ALREADY_RECEIVED, () -> cursor.receive(PATIENCE));

        CompletableFuture<Optional<Message>> next = cursor.peekNextAsync(PATIENCE);
        plain.send(Message.builder().body("urgent").priority(7).build());
        assertThat(next.join().orElseThrow().bodyText()).isEqualTo("urgent");
        assertThat(cursor.peekNext(ZERO)).isEmpty();
        assertThat(drain(plain)).containsExactly("urgent", "0");
    }

    @Test
    void anEnumeratorRemovesWithoutSkippingAndStartsAgainOnlyWhenReset() {
        numbers(6).forEach(orders::send);
        MessageEnumerator each = orders.enumerator();
        assertThat(each.removeCurrent()).isEmpty();
        assertFails(ErrorCode.ILLEGAL_CURSOR_ACTION, each::current);

        while (each.moveNext()) {
            if (Integer.parseInt(each.current().bodyText()) < 3) {
                each.removeCurrent();
            }
        }
        orders.send("late");
        assertThat(each.moveNext(PATIENCE)).isTrue();
        assertThat(each.current().bodyText()).isEqualTo("late");

        each.reset();
        each.moveNext();
        assertThat(texts(List.of(
                        each.removeCurrent().orElseThrow(), each.removeCurrent().orElseThrow())))
                .containsExactly("3", "4");
        assertThat(orders).extracting(Message::bodyText).containsExactly("5", "late");
    }

    @Test
    void anExclusiveReceiveKeepsOthersOutUntilItIsClosedOrItsProgramEnds() {
        QueueManager other = connect();
        MessageQueue theirs = other.queue("plain");
        numbers(3).forEach(plain::send);
        try (Transaction tx = other.begin()) {
            theirs.receive(tx);
            assertFails(ErrorCode.SHARING_VIOLATION, plain::exclusive);
        }

        ExclusiveReceive mine = plain.exclusive();
        assertFails(ErrorCode.SHARING_VIOLATION, theirs::receive);
        assertFails(ErrorCode.SHARING_VIOLATION, plain::receive);
        assertFails(ErrorCode.SHARING_VIOLATION, theirs::exclusive);
        assertThat(theirs.peek().id()).isEqualTo(mine.queue().receive().id());
        mine.close();
        assertFails(ErrorCode.INVALID_HANDLE, () -> mine.queue().receive());

        theirs.exclusive();
        long connections = manager.status().connections();
        other.close();
        eventually(() -> manager.status().connections() < connections);
        assertThat(drain(plain)).containsExactly("1", "2");
    }

    private static Message correlated(String id, String body) {
        return Message.builder().correlationId(id).body(body).build();
    }
}
