package io.lanner.benchmarks.load;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Link;
import io.lanner.core.MessageId;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills one queue, and drains and checks it. */
public final class Backlog {
    static final String QUEUE = Rotation.queueName(0);
    static final int RECEIVE_BATCH = 1000;

    private static final long EXTRA_WAIT_MS = 100;

    private Backlog() {}

    /** Returns when all of them are confirmed. */
    static void fill(Link link, Bodies.Source source, int count, int inFlight) throws Exception {
        link.prepareToSend(QUEUE);
        SendWindow window = new SendWindow(link, inFlight);
        for (int i = 0; i < count; i++) {
            window.send(QUEUE, source.next());
        }
        window.awaitConfirmations();
    }

    /** The same for Lanner's own API. Returns the first message's id, from which the others count on. */
    public static MessageId fill(MessageQueue queue, int count, IntFunction<Message> message) {
        CompletableFuture<MessageId> first = queue.sendAsync(message.apply(0));
        CompletableFuture<MessageId> last = first;
        for (int number = 1; number < count; number++) {
            last = queue.sendAsync(message.apply(number));
        }
        return last.thenCompose(id -> first).join();
    }

    /** In one transaction, so that whoever takes them finds them all there. */
    static void commit(QueueManager manager, MessageQueue queue, Bodies bodies, int count) {
        Bodies.Source source = bodies.source(0);
        manager.inTransaction(
                transaction -> IntStream.range(0, count).forEach(number -> queue.send(source.next(), transaction)));
    }

    /** Takes what is there now, and fails unless that is just what was committed. */
    static void drain(MessageQueue queue, Bodies bodies, int count) {
        Ledger ledger = new Ledger(bodies, 1);
        Consumer<byte[]> checker = ledger.newReceiver();
        Stream.generate(() -> queue.receiveBatch(RECEIVE_BATCH, Duration.ZERO))
                .takeWhile(batch -> !batch.isEmpty())
                .flatMap(List::stream)
                .forEach(message -> checker.accept(message.bodyBytes()));
        ledger.verify(count);
    }

    /** Takes everything, and fails unless that is just what each sender sent. Returns the total. */
    static long drain(Link link, Bodies bodies, int... sentBy) throws Exception {
        link.prepareToReceive(QUEUE);
        Ledger ledger = new Ledger(bodies, sentBy.length);
        Consumer<byte[]> checker = ledger.newReceiver();
        long due = 0;
        for (int sent : sentBy) {
            due += sent;
        }
        int count;
        do {
            count = link.receive(QUEUE, RECEIVE_BATCH, due > 0 ? Link.LOST_AFTER_MS : EXTRA_WAIT_MS, checker);
            due -= count;
        } while (count > 0);
        return ledger.verify(sentBy);
    }
}
