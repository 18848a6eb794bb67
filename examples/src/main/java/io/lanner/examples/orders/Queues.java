package io.lanner.examples.orders;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import java.util.List;

/** One queue in front of each stage, and three that collect the results. */
final class Queues {
    final MessageQueue store;
    final MessageQueue fraudCheck;
    final MessageQueue card;
    final MessageQueue mail;
    final MessageQueue fulfilment;

    /** Every order as it was placed. */
    final MessageQueue orderBook;

    /** Paid orders, for the warehouse. This could as well be a queue of another machine. */
    final MessageQueue picks;

    /** Orders that were turned down, with the reason. */
    final MessageQueue refused;

    Queues(QueueManager manager) {
        QueueOptions transactional = QueueOptions.transactional();
        store = manager.ensureQueue("store", transactional);
        fraudCheck = manager.ensureQueue("fraud-check", transactional);
        card = manager.ensureQueue("card", transactional);
        mail = manager.ensureQueue("mail", transactional);
        fulfilment = manager.ensureQueue("fulfilment", transactional);
        orderBook = manager.ensureQueue("order-book", transactional);
        picks = manager.ensureQueue("picks", transactional);
        refused = manager.ensureQueue("refused", transactional);
    }

    /** In the order that orders pass through them. */
    List<MessageQueue> stages() {
        return List.of(store, fraudCheck, card, mail, fulfilment);
    }
}
