package io.lanner.cli.trial;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A way of sending that {@code bench} measures. */
enum Workload {
    ONE_AT_A_TIME("durable, one at a time"),
    PIPELINED("durable, pipelined"),
    TRANSACTIONS("transactions of " + Workload.STEP),
    EXPRESS("express, pipelined");

    private static final int STEP = 100;

    final String title;

    Workload(String title) {
        this.title = title;
    }

    /** Sends a few messages. A pipelined one that fails later completes {@code failure}. */
    void sendSome(QueueManager manager, MessageQueue queue, Supplier<Message> messages, CompletableFuture<?> failure) {
        switch (this) {
            case ONE_AT_A_TIME -> queue.send(messages.get());
            case TRANSACTIONS ->
                manager.inTransaction(transaction -> {
                    for (int i = 0; i < STEP; i++) {
                        queue.send(messages.get(), transaction);
                    }
                });
            case PIPELINED, EXPRESS -> {
                for (int i = 0; i < STEP; i++) {
                    var unused = queue.sendAsync(messages.get()).whenComplete((id, refusal) -> {
                        if (refusal != null) {
                            failure.completeExceptionally(refusal);
                        }
                    });
                }
            }
        }
    }
}
