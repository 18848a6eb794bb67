package io.lanner.benchmarks.load;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import java.util.List;
import java.util.Optional;

/** Transactional messages from one queue manager to another that it takes for MSMQ, over each protocol. */
final class MsmqProtocols {
    private static final int OVER_BINARY = 20_000;
    private static final int OVER_SRMP = 3000;
    private static final String QUEUE = "orders";

    private MsmqProtocols() {}

    static Fields run(Endpoint from, Endpoint to, Bodies bodies) throws Exception {
        try (QueueManager near = QueueManager.connect(from.dataDirectory());
                QueueManager far = QueueManager.connect(to.dataDirectory())) {
            List.of(near, far).forEach(manager -> manager.users().add("msmq", Optional.empty(), false));
            MessageQueue arrivals = far.createQueue(QUEUE, QueueOptions.transactional());
            arrivals.permissions().allow("msmq", Rights.SEND);
            MessageQueue binary = near.queue(Endpoint.FAR + "/private$/" + QUEUE);
            MessageQueue srmp = near.queue("FormatName:DIRECT=HTTP://" + Endpoint.HOST + ":"
                    + to.gatewayPort("srmpPort") + "/msmq/private$/" + QUEUE);
            Turns turns = new Turns();
            return turns.repeat(() -> {
                for (MessageQueue queue : List.of(binary, srmp)) {
                    int count = queue.equals(binary) ? OVER_BINARY : OVER_SRMP;
                    Backlog.commit(near, queue, bodies, count);
                    turns.watch(
                            queue.equals(binary) ? "binary" : "srmp",
                            count,
                            () -> arrivals.info().count());
                    Backlog.drain(arrivals, bodies, count);
                }
            });
        }
    }
}
