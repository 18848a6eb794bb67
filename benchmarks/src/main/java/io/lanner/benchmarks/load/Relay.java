package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.report.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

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
    private final AtomicLong moved = new AtomicLong();
    private final Crew movers = new Crew();
    private volatile boolean stopping;

    Relay(Endpoint endpoint, Bodies bodies) {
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
        try (Link link = endpoint.open(Link.Mode.TRANSACTED)) {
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
            int step = 0;
            for (; !stopping; step++) {
                byte[] body = take(link, queues, step);
                link.sendInTransaction(queues.get((step / LAP + 1) % 2), Bodies.stamped(body, step / LAP + 1));
                link.commit();
                moved.incrementAndGet();
            }
            for (int i = 1; i <= LAP; i++) {
                take(link, queues, step++);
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

    /** The step alone says which message must come, from which queue, and after how many hops. */
    private byte[] take(Link link, List<String> queues, int step) throws Exception {
        List<byte[]> taken = new ArrayList<>(1);
        Consumer<byte[]> reader = taken::add;
        if (link.receive(queues.get(step / LAP % 2), 1, Backlog.LOST_AFTER_MS, reader) == 0) {
            throw new IllegalStateException("message " + step % LAP + " was lost");
        }
        byte[] body = taken.get(0);
        if (!bodies.isWhole(body) || Bodies.sequence(body) != step % LAP || Bodies.stamp(body) != step / LAP) {
            throw new IllegalStateException("another message came in place of " + step % LAP + " on lap " + step / LAP);
        }
        return body;
    }
}
