package io.lanner.cli;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;

/** Lanner's own client. */
record JavaClient(QueueManager manager) implements Client {
    @Override
    public void send(String queue, Letter letter) {
        MessageBuilder builder = Message.builder()
                .body(letter.body())
                .contentType(letter.contentType())
                .label(letter.label())
                .priority(letter.priority())
                .correlationId(letter.correlationId())
                .responseQueue(letter.responseQueue());
        letter.headers().forEach(builder::header);
        manager.queue(queue).send(builder.build());
    }

    @Override
    public Letter receive(String queue) {
        return Letter.of(manager.queue(queue).receive(SpawnedServer.PATIENCE).orElseThrow());
    }

    @Override
    public Letter reject(String path) {
        MessageQueue queue = manager.queue(path);
        try (Transaction tx = manager.begin()) {
            Message message = queue.receive(SpawnedServer.PATIENCE, tx).orElseThrow();
            queue.reject(message, tx);
            tx.commit();
            return Letter.of(message);
        }
    }
}
