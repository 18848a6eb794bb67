package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.Link;
import java.util.function.Consumer;

/** Fills one queue, and drains and checks it. */
final class Backlog {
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
