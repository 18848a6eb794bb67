package io.lanner.formats.recipes;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sending and receiving in the queue manager's own transactions. */
class TransactionRecipesTest extends Recipes {
    private MessageQueue orders;
    private MessageQueue invoices;

    @BeforeEach
    void createQueues() {
        orders = manager.ensureQueue(ORDERS, QueueOptions.transactional()).withFormatter(XML);
        invoices = manager.ensureQueue(".\\Private$\\invoices", QueueOptions.transactional())
                .withFormatter(XML);
    }

    @Test
    void sendsToTwoQueuesAppearAtTheCommitInOrderAndUnmixedWithOthers() {
        try (Transaction tx = manager.begin()) {
            orders.send("bolts", tx);
            invoices.send("deposit", tx);
            connect().queue(ORDERS).send("from elsewhere");
            orders.send("nuts", tx);
            orders.send("washers", tx);
            invoices.send("balance", tx);
            assertThat(texts(orders)).containsExactly("from elsewhere");
            assertThat(invoices).isEmpty();

            tx.commit();
        }

        assertThat(texts(orders)).containsExactly("from elsewhere", "bolts", "nuts", "washers");
        assertThat(texts(invoices)).containsExactly("deposit", "balance");
    }

    @Test
    void anExceptionBeforeTheCommitLeavesNothingInEitherQueue() {
        assertThatThrownBy(() -> manager.inTransaction(tx -> {
                    orders.send("bolts", tx);
                    invoices.send("deposit", tx);
                    throw new IOException("no price list");
                }))
                .isInstanceOf(IOException.class);

        assertThat(orders).isEmpty();
        assertThat(invoices).isEmpty();
    }

    @Test
    void aMissingQueueFailsTheCommitWhichLeavesNothingToAbort() {
        try (Transaction tx = manager.begin()) {
            orders.send("bolts", tx);
            manager.queue(".\\Private$\\missing").send("deposit", tx);

            assertFails(ErrorCode.QUEUE_NOT_FOUND, tx::commit);

            assertThat(tx.status()).isEqualTo(Transaction.Status.ABORTED);
            tx.abort();
        }
        assertThat(orders).isEmpty();
    }

    @Test
    void theStatusTellsWhichTransactionsLabelledMessagesWereSent() {
        Transaction committed = manager.begin();
        Transaction aborted = manager.begin();
        Transaction closed = manager.begin();
        List<Transaction> all = List.of(committed, aborted, closed);
        for (int i = 0; i < all.size(); i++) {
            orders.send(labelled("order " + i, "bolts"), all.get(i));
            invoices.send(labelled("invoice " + i, "deposit"), all.get(i));
        }
        assertThat(all).extracting(Transaction::status).containsOnly(Transaction.Status.PENDING);

        committed.commit();
        aborted.abort();
        closed.close();

        assertThat(all)
                .extracting(Transaction::status)
                .containsExactly(Transaction.Status.COMMITTED, Transaction.Status.ABORTED, Transaction.Status.ABORTED);
        assertThat(orders).extracting(Message::label, Recipes::text).containsExactly(tuple("order 0", "bolts"));
        assertThat(invoices).extracting(Message::label).containsExactly("invoice 0");
    }

    @Test
    void aTransactionalQueueIsSentToAndReceivedFromWithoutATransaction() {
        orders.send(labelled("alone", "bolts"));
        manager.inTransaction(tx -> orders.send(labelled("in a transaction of one", "nuts"), tx));
        restart();
        MessageQueue reopened = manager.queue(ORDERS);

        Message alone = reopened.receive();
        Message single = reopened.receive(Transaction.none());

        assertThat(List.of(alone, single)).extracting(Recipes::text).containsExactly("bolts", "nuts");
        assertThat(alone.transactionId()).isEmpty();
        assertThat(single.transactionId()).isPresent();
        assertThat(reopened).isEmpty();
    }

    @Test
    void aSendThatNamesNoneOutlastsTheAbortOfTheTransactionAroundIt() {
        MessageQueue log = manager.createQueue(".\\Private$\\log");

        assertThatThrownBy(() -> manager.inTransaction(tx -> {
                    orders.send("bolts", tx);
                    log.send("tried bolts", Transaction.none());
                    throw new IOException("no price list");
                }))
                .isInstanceOf(IOException.class);

        assertThat(texts(log)).containsExactly("tried bolts");
        assertThat(orders).isEmpty();
    }

    @Test
    void aReceiveIsHiddenUntilItsAbortPutsItBackAtTheHead() {
        orders.send("bolts");
        orders.send("nuts");

        try (Transaction tx = manager.begin()) {
            assertThat(text(orders.receive(tx))).isEqualTo("bolts");
            assertThat(texts(orders)).containsExactly("nuts");
            tx.abort();
        }

        assertThat(orders)
                .extracting(Recipes::text, Message::abortCount)
                .containsExactly(tuple("bolts", 1), tuple("nuts", 0));
    }

    @Test
    void aTransactionsExpiredMessageGoesToTheTransactionalDeadLetterQueue() {
        MessageQueue brief = orders.withDefaults(message -> message.timeToBeReceived(Duration.ofMillis(1)));

        MessageId id = manager.fromTransaction(tx -> brief.send("bolts", tx));

        assertThat(manager.queue("depot\\XactDeadletter$").receive(PATIENCE).map(Message::id))
                .contains(id);
        assertThat(manager.queue("depot\\Deadletter$")).isEmpty();
    }

    @Test
    void aChainOfPeeksHandlesEachArrivalInATransactionOfItsOwn() {
        CompletableFuture<Void> served = invoiceNext(3);
        assertThat(served).isNotDone();

        MessageQueue sender = connect().queue(ORDERS).withFormatter(XML);
        List.of("bolts", "nuts", "washers").forEach(sender::send);

        assertThat(served).succeedsWithin(PATIENCE);
        assertThat(texts(invoices)).containsExactly("for bolts", "for nuts", "for washers");
        assertThat(orders).isEmpty();
    }

    /** The receive does not wait, since a rival may have taken what the peek saw. */
    private CompletableFuture<Void> invoiceNext(int count) {
        if (count == 0) {
            return CompletableFuture.completedFuture(null);
        }
        return orders.peekAsync().thenCompose(seen -> {
            manager.inTransaction(tx ->
                    orders.receive(ZERO, tx).ifPresent(order -> invoices.send("for " + text(order), tx)));
            return invoiceNext(count - 1);
        });
    }

    @Test
    void aPeekEndsAtOnceForAWaitingMessageAndACancelledOneNeverDoes() {
        CompletableFuture<Message> stopped = orders.peekAsync();
        assertThat(stopped.cancel(false)).isTrue();

        MessageId id = orders.send("bolts");

        assertThat(orders.peekAsync().thenApply(Message::id))
                .succeedsWithin(PATIENCE)
                .isEqualTo(id);
        assertThat(stopped).isCancelled();
        assertThat(texts(orders)).containsExactly("bolts");
    }

    @Test
    void aListenerRetriesAFailingMessageSetsItAsideAndGoesOn() {
        List.of("bolts", "unknown", "nuts").forEach(orders::send);
        ListenerOptions twice = ListenerOptions.defaults().withMaxAttempts(2).withBackOff(ZERO, ZERO);

        try (Listener listener = orders.listen(twice, (order, tx) -> {
            invoices.send("for " + text(order), tx);
            if (text(order).equals("unknown")) {
                throw new IOException("no such part");
            }
        })) {
            assertThat(invoices.receive(String.class, PATIENCE)).contains("for bolts");
            assertThat(invoices.receive(String.class, PATIENCE)).contains("for nuts");
        }

        assertThat(orders).isEmpty();
        assertThat(texts(orders.subqueue("poison"))).containsExactly("unknown");
    }

    private static Message labelled(String label, String body) {
        return Message.builder().formatter(XML).label(label).body(body).build();
    }
}
