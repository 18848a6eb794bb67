package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.report.Fields;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/**
 * Receive, send, commit. Each mover carries a lap of messages back and forth between its two queues, one message a
 * transaction. Each message counts its hops in its stamp.
 */
final class Relay {
    private static final int LAP = 1000;
    private static final int SETUP_TRANSACTION = 100;
    private static final long EXTRA_WAIT_MS = 100;

    private final Endpoint endpoint;
    private final Bodies bodies;
    private final boolean byCalls;
    private final Link.Mode mode;
    private final AtomicLong moved = new AtomicLong();
    private final Crew movers = new Crew();
    private volatile boolean stopping;

    Relay(Endpoint endpoint, Bodies bodies, Link.Mode mode, boolean byCalls) {
        this.mode = mode;
        this.byCalls = byCalls;
        this.endpoint = endpoint;
        this.bodies = bodies;
    }

    Fields run(int moverCount, Meter meter) throws Exception {
        for (int i = 0; i < moverCount; i++) {
            List<String> queues = List.of("relay-a" + i, "relay-b" + i);
            movers.start("mover-" + i, () -> move(queues));
        }
        movers.awaitReady();
        Fields result = meter.measure(moved::get, movers, () -> {});
        stopping = true;
        movers.awaitEnd();
        return result.with("verified", moved.get());
    }

    private void move(List<String> queues) throws Exception {
        try (Link link = endpoint.open(mode)) {
            for (String queue : queues) {
                link.prepareToSend(queue);
                link.prepareToReceive(queue);
            }
            Bodies.Source source = bodies.source(0);
            for (int i = 1; i <= LAP; i++) {
                link.sendInTransaction(queues.get(0), source.next());
                commitSetup(link, i);
            }
            movers.onReady();
            int lap = 0;
            for (; !stopping; lap++) {
                UnaryOperator<byte[]> hop = hop(lap, moved);
                if (byCalls) {
                    link.relayByCalls(queues.get(lap % 2), queues.get((lap + 1) % 2), LAP, hop);
                } else {
                    link.relay(queues.get(lap % 2), queues.get((lap + 1) % 2), LAP, hop);
                }
            }
            UnaryOperator<byte[]> check = hop(lap, new AtomicLong());
            for (int i = 1; i <= LAP; i++) {
                byte[] unused = check.apply(link.receiveDue(queues.get(lap % 2)));
                commitSetup(link, i);
            }
            for (String queue : queues) {
                link.receive(queue, 1, EXTRA_WAIT_MS, body -> {
                    throw new IllegalStateException("message " + Bodies.sequence(body) + " was duplicated");
                });
            }
        }
    }

    private static void commitSetup(Link link, int messages) throws Exception {
        if (messages % SETUP_TRANSACTION == 0) {
            link.commit();
        }
    }

    /** Checks that a lap's messages come in order and after the right number of hops, and stamps the next. */
    private UnaryOperator<byte[]> hop(int lap, AtomicLong counter) {
        AtomicInteger next = new AtomicInteger();
        return body -> {
            int due = next.getAndIncrement();
            if (!bodies.isWhole(body) || Bodies.sequence(body) != due || Bodies.stamp(body) != lap) {
                throw new IllegalStateException("another message came in place of " + due + " on lap " + lap);
            }
            counter.incrementAndGet();
            return Bodies.stamped(body, lap + 1);
        };
    }
}
