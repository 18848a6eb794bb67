package io.lanner.examples.orders;

import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.examples.orders.Order.Status;
import java.io.IOException;
import java.io.PrintStream;

/**
 * The five stages of an order.
 *
 * <pre>
 * store -> fraud check -> card -> mail -> fulfilment
 *               |                 ^  |
 *               +---- suspect ----+  +-> refused
 * </pre>
 *
 * <p>Each stage is a listener's handler. Its receive and its sends commit together when it returns, so whatever crashes,
 * an order is at exactly one stage. If it throws, the order is tried again, and after six attempts it waits for a person
 * in that stage's {@code ;poison} subqueue. The listeners stop when their queue manager is closed.
 */
final class Pipeline {
    private static final long FRAUD_LIMIT_CENTS = 500_000;

    private final Queues queues;
    private final CardGateway gateway;
    private final MailServer mailServer;
    private final PrintStream out;

    Pipeline(Queues queues, CardGateway gateway, MailServer mailServer, PrintStream out) {
        this.queues = queues;
        this.gateway = gateway;
        this.mailServer = mailServer;
        this.out = out;
    }

    /** All that the customer waits for. On return the order is on disk, and placing it again changes nothing. */
    void place(Order order) {
        queues.store.sendOnce(order.number(), order);
    }

    void start() {
        queues.store.listen(this::store);
        queues.fraudCheck.listen(this::checkForFraud);
        queues.card.listen(this::charge);
        addMailWorker("mail 1");
        queues.fulfilment.listen(this::fulfil);
    }

    /** Workers share a queue without knowing of each other. One in another process would do as well. */
    void addMailWorker(String name) {
        queues.mail.listen((message, tx) -> mail(name, message, tx));
    }

    private void store(Message message, Transaction tx) {
        Order order = message.body(Order.class);
        queues.orderBook.send(order, tx);
        queues.fraudCheck.send(order, tx);
    }

    private void checkForFraud(Message message, Transaction tx) {
        Order order = message.body(Order.class);
        if (order.cents() > FRAUD_LIMIT_CENTS) {
            say("fraud check", order, "is stopped: " + Money.format(order.cents()) + " is over the limit");
            queues.mail.send(order.with(Status.SUSPECTED_FRAUD), tx);
        } else {
            queues.card.send(order, tx);
        }
    }

    private void charge(Message message, Transaction tx) throws IOException {
        Order order = message.body(Order.class);
        if (message.isRedelivered()) {
            say("card", order, "is tried again under the same key, so it cannot be charged twice");
        }
        // An abort takes back our sends, and not a charge. The key is the same at every attempt, which makes a retry
        // safe.
        boolean approved = gateway.charge("charge-" + order.number(), order);
        if (!approved) {
            // A decline is an answer. Throwing is for when there is none.
            say("card", order, "is declined");
        }
        queues.mail.send(order.with(approved ? Status.PAID : Status.DECLINED), tx);
    }

    private void mail(String worker, Message message, Transaction tx) throws Exception {
        Order order = message.body(Order.class);
        // Mail has no key: a crash between here and the commit sends a second copy, which beats sending none.
        mailServer.send(order);
        if (order.status() == Status.PAID) {
            say(worker, order, "gets a receipt for " + Money.format(order.cents()));
            queues.fulfilment.send(order, tx);
        } else {
            say(worker, order, "gets an apology");
            queues.refused.send(order, tx);
        }
    }

    private void fulfil(Message message, Transaction tx) {
        queues.picks.send(message.body(Order.class), tx);
    }

    private void say(String stage, Order order, String news) {
        out.println(String.format("  %-12s %s %s", stage, order.number(), news));
    }
}
