package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.report.Fields;

/** Waits for a broker that is starting, and notes the time when it has confirmed one durable message. */
final class FirstMessage {
    /** Not the sender of a backlog, which is 0. */
    private static final int SENDER = 1;

    private static final long POLL_MS = 5;

    private FirstMessage() {}

    static Fields send(Endpoint endpoint, Bodies bodies) throws Exception {
        byte[] body = bodies.source(SENDER).next();
        while (true) {
            if (endpoint.isListening()) {
                try (Link link = endpoint.open(Link.Mode.CONFIRMED)) {
                    link.prepareToSend(Backlog.QUEUE);
                    link.sendSync(Backlog.QUEUE, body);
                    return new Fields().with("confirmedAtMs", System.currentTimeMillis());
                } catch (Exception notReady) {
                    System.err.println("not ready yet: " + notReady);
                }
            }
            Thread.sleep(POLL_MS);
        }
    }
}
