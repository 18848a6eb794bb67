package io.lanner.amqp;

import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.TemporaryQueue;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.embedded.Host;
import io.lanner.gateway.Gate;
import java.util.concurrent.CompletableFuture;

/** Queues that last as long as the link that asked for them. */
final class TemporaryQueues {
    private TemporaryQueues() {}

    /** The address has the machine's name, so that a reply finds it from anywhere. */
    static CompletableFuture<String> create(Gate gate, String path) {
        return gate.call(
                        new Request.CreateQueue(
                                path, QueueOptions.defaults().withCategory(TemporaryQueue.CATEGORY), false),
                        Reply.Done.class)
                .thenCompose(done -> gate.call(new Request.GetStatus(), Reply.Status.class))
                .thenApply(reply -> reply.status().name() + path.substring(1));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // One that stays goes at the next start.
    static void delete(Gate gate, String path) {
        gate.call(new Request.DeleteQueue(path), Reply.Done.class);
    }

    static void deleteLeftovers(Host host) {
        try (QueueManager manager = host.connect()) {
            for (QueueInfo queue : manager.queues()) {
                if (TemporaryQueue.is(queue.path(), queue.settings())) {
                    delete(manager, queue.path());
                }
            }
        }
    }

    private static void delete(QueueManager manager, String path) {
        try {
            manager.deleteQueue(path);
        } catch (MessageQueueException e) {
            if (e.code() != ErrorCode.QUEUE_IN_DOUBT) {
                throw e;
            }
        }
    }
}
