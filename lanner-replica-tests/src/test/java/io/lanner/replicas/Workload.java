package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.replicas.History.Outcome;
import io.lanner.replicas.History.Part;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/**
 * Producers whose transactions span two queues, one that pipelines plain sends, a relay that takes one queue's messages on to a third, and a
 * consumer for each end. Each is a client of its own, which is told of one replica.
 */
final class Workload {
    private static final int TRANSACTING = 3;
    private static final int MOST_AHEAD = 20_000;
    private static final int WINDOW = 50;
    private static final Duration WAIT = Duration.ofMillis(200);
    private static final List<String> ENTRIES = List.of("first", "second");

    final History history = new History();

    private final List<CompletableFuture<Void>> producers = new ArrayList<>();
    private final List<CompletableFuture<Void>> consumers = new ArrayList<>();
    private final QueueManager manager;
    private volatile boolean producing = true;
    private volatile boolean consuming = true;

    Workload(Processes replicas, long seed) {
        manager = replicas.connect(0, Processes.PATIENCE);
        Stream.of("first", "second", "relayed")
                .forEach(name -> manager.ensureQueue(name, QueueOptions.transactional()));
        for (int number = 0; number < TRANSACTING; number++) {
            int producer = number;
            producers.add(run(replicas, number, client -> transact(client, producer, new Random(seed + producer))));
        }
        producers.add(run(replicas, 0, this::pipeline));
        consumers.add(run(replicas, 0, client -> consume(client, "first", "relayed")));
        consumers.add(run(replicas, 1, client -> consume(client, "relayed", null)));
        consumers.add(run(replicas, 2, client -> consume(client, "second", null)));
    }

    private static CompletableFuture<Void> run(Processes replicas, int through, Consumer<QueueManager> work) {
        QueueManager client = replicas.connect(through, Processes.PATIENCE);
        return CompletableFuture.runAsync(
                () -> {
                    try (client) {
                        work.accept(client);
                    }
                },
                task -> {
                    Thread thread = new Thread(task);
                    thread.setDaemon(true);
                    thread.start();
                });
    }

    /** Now and then one is too long for a frame, has a body with a file of its own, or is given up. */
    private void transact(QueueManager client, int producer, Random random) {
        for (int number = 1; mayProduce(); number++) {
            int parts = random.nextInt(400) == 0 ? 3000 : 1 + random.nextInt(5);
            boolean abandoned = random.nextInt(20) == 0;
            Outcome outcome = abandoned ? Outcome.REFUSED : Outcome.ACKNOWLEDGED;
            try (Transaction transaction = client.begin()) {
                for (int i = 0; i < parts; i++) {
                    Part part = new Part(producer, number, i);
                    client.queue(ENTRIES.get(part.lane()))
                            .send(
                                    messageOf(
                                            part,
                                            i == 0 && random.nextInt(300) == 0 ? 2_500_000 : random.nextInt(2000)),
                                    transaction);
                }
                if (!abandoned) {
                    transaction.commit();
                }
            } catch (MessageQueueException e) {
                outcome = outcomeOf(e);
            }
            history.onSent(producer, number, parts, outcome);
        }
    }

    private void pipeline(QueueManager client) {
        MessageQueue queue = client.queue(ENTRIES.get(0));
        for (int number = 1; mayProduce(); ) {
            CompletableFuture<?>[] window = new CompletableFuture<?>[WINDOW];
            for (int i = 0; i < WINDOW; i++) {
                Part part = new Part(TRANSACTING, number++, 0);
                window[i] = queue.sendAsync(messageOf(part, 100))
                        .thenRun(() -> history.onSent(TRANSACTING, part.transaction(), 1, Outcome.ACKNOWLEDGED));
            }
            CompletableFuture.allOf(window).join();
        }
    }

    private boolean mayProduce() {
        while (producing && history.acknowledged() - history.received() > MOST_AHEAD) {
            LockSupport.parkNanos(WAIT.toNanos() / 10);
        }
        return producing;
    }

    private void consume(QueueManager client, String from, String onwardTo) {
        while (consuming) {
            try (Transaction transaction = client.begin()) {
                List<Message> batch = client.queue(from).receiveBatch(200, WAIT, transaction);
                for (Message message : batch) {
                    Part part = Part.of(message.label());
                    byte[] body = message.bodyBytes();
                    assertThat(Arrays.equals(body, bodyOf(part, body.length)))
                            .as("the body of " + part + " is whole")
                            .isTrue();
                    if (onwardTo != null) {
                        client.queue(onwardTo).send(messageOf(part, body.length), transaction);
                    }
                }
                transaction.commit();
                if (onwardTo == null) {
                    batch.forEach(message -> history.onReceived(Part.of(message.label())));
                }
            } catch (MessageQueueException e) {
                outcomeOf(e);
            }
        }
    }

    /** A change of leader may abort a transaction. It may not fail a call in any other way, nor leave its outcome open. */
    private static Outcome outcomeOf(MessageQueueException e) {
        if (e.code() != ErrorCode.TRANSACTION_ABORTED || e.outcome() != MessageQueueException.Outcome.NOT_DONE) {
            throw e;
        }
        return Outcome.REFUSED;
    }

    private static Message messageOf(Part part, int bytes) {
        return Message.builder().label(part.label()).body(bodyOf(part, bytes)).build();
    }

    private static byte[] bodyOf(Part part, int bytes) {
        byte[] body = new byte[bytes];
        new SplittableRandom(part.label().hashCode() + bytes).nextBytes(body);
        return body;
    }

    /** Returns once both a send and a receive have been acknowledged that had not been before. */
    void awaitProgress() {
        long acknowledged = history.acknowledged();
        long received = history.received();
        Awaitility.await()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Processes.PATIENCE)
                .until(() -> {
                    Stream.concat(producers.stream(), consumers.stream()).forEach(worker -> worker.getNow(null));
                    return history.acknowledged() > acknowledged + 2 * WINDOW && history.received() > received + 400;
                });
    }

    /** Takes all that is left, and returns the history's faults. */
    List<String> finish() {
        producing = false;
        producers.forEach(CompletableFuture::join);
        Awaitility.await().atMost(Processes.PATIENCE).until(() -> {
            consumers.forEach(worker -> worker.getNow(null));
            return manager.status().messages() == 0;
        });
        consuming = false;
        consumers.forEach(CompletableFuture::join);
        manager.close();
        return history.faults();
    }
}
