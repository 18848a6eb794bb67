package io.lanner.benchmarks.load;

import com.sun.net.httpserver.HttpServer;
import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageHandler;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import io.lanner.component.Player;
import io.lanner.component.QueuedComponent;
import io.lanner.core.QueueOptions;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Times listeners, players and triggers as they work off a backlog, and what lies beneath them. Lanner only. */
final class Handlers {
    /** Work that takes a sync for each message is done on this share of them. */
    private static final int ONE_IN = 40;

    private static final int BATCH = 100;
    private static final List<String> PROGRAM = List.of("cat", "/dev/null");
    private static final QueuedComponent<Till> TILL = QueuedComponent.of(Till.class);

    public record Sale(int number, String item, long cents) {}

    public interface Till {
        void ring(Sale sale);
    }

    private interface Work {
        void run() throws Exception;
    }

    private final QueueManager manager;
    private final Path syncedFile;
    private final Bodies bodies;
    private MessageQueue queue;
    private int queues;
    private final Fields figures = new Fields();
    private final AtomicInteger next = new AtomicInteger();
    private volatile CompletableFuture<Void> done = new CompletableFuture<>();
    private volatile int expected;

    private Handlers(QueueManager manager, Path syncedFile, Bodies bodies) {
        this.manager = manager;
        this.syncedFile = syncedFile;
        this.bodies = bodies;
        this.queue = manager.ensureQueue("handled", QueueOptions.transactional());
    }

    static Fields run(Path dataDirectory, Bodies bodies, int messages) throws Exception {
        try (QueueManager manager = QueueManager.connect(dataDirectory)) {
            Handlers handlers = new Handlers(manager, dataDirectory.resolveSibling("synced"), bodies);
            for (int pass = 0; pass < 2; pass++) { // The first only warms up.
                handlers.timeListeners(messages);
                handlers.timePlayers(messages / ONE_IN);
                handlers.timeWebhooks(messages / ONE_IN);
                handlers.timePrograms(Math.max(1, messages / ONE_IN / ONE_IN));
            }
            return handlers.figures;
        }
    }

    private void timeListeners(int messages) throws Exception {
        ListenerOptions plain = ListenerOptions.defaults();
        MessageHandler handler = (message, transaction) -> onHandled(Bodies.sequence(message.bodyBytes()));
        int some = messages / ONE_IN;
        time("listener", fill(some), () -> await(queue.listen(handler)));
        time(
                "filtered",
                fill(some),
                () -> await(
                        queue.listen(plain.withFilter(message -> message.label().isEmpty()), handler)));
        time("watcher", fill(some), () -> await(queue.watch("watcher", plain, handler)));
        time(
                "batches",
                fill(messages),
                () -> await(queue.listenInBatches(BATCH, plain, (batch, transaction) -> {
                    for (Message message : batch) {
                        handler.handle(message, transaction);
                    }
                })));
    }

    private void timePlayers(int messages) throws Exception {
        Player player = new Player().with(TILL, (message, transaction) -> sale -> onHandled(sale.number()));
        time("player", record(messages, 1), () -> await(player.listen(queue, ListenerOptions.defaults())));
        time("playerCalls", record(messages, BATCH), () -> await(player.listen(queue, ListenerOptions.defaults())));
        figures.with("longPlayer", figures.number("playerCalls") / BATCH);
    }

    private void timeWebhooks(int messages) throws Exception {
        HttpServer web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.createContext("/", exchange -> {
            onHandled(Bodies.sequence(exchange.getRequestBody().readAllBytes()));
            exchange.sendResponseHeaders(204, -1);
        });
        web.start();
        try (FileChannel file = FileChannel.open(syncedFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            URI url = URI.create(
                    "http://" + Endpoint.HOST + ":" + web.getAddress().getPort());
            Supplier<Trigger> trigger = () -> Trigger.of("post", queue.path(), Rule.always(new Action.Webhook(url)));
            time("webhook", fill(messages), () -> trigger(trigger.get(), this::awaitAll));
            time(
                    "peekingWebhook",
                    fill(messages),
                    () -> trigger(trigger.get().withProcessing(Trigger.Processing.PEEK), this::awaitAll));
            HttpClient client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
            Bodies.Source source = bodies.source(0);
            time("barePosts", messages, () -> {
                for (int i = 0; i < messages; i++) {
                    client.send(
                            HttpRequest.newBuilder(url)
                                    .POST(HttpRequest.BodyPublishers.ofByteArray(source.next()))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding());
                    file.write(ByteBuffer.allocate(Long.BYTES), 0);
                    file.force(false);
                }
            });
        } finally {
            web.stop(0);
        }
    }

    /** A program reports nothing, but only its success removes a message. */
    private void timePrograms(int messages) throws Exception {
        time(
                "program",
                fill(messages),
                () -> trigger(
                        Trigger.of("run", queue.path(), Rule.always(new Action.Run(PROGRAM)))
                                .withHalt(true),
                        () -> {
                            while (queue.info().count() > 0) {
                                Thread.sleep(5);
                            }
                            done.complete(null);
                        }));
        time("barePrograms", messages, () -> {
            for (int i = 0; i < messages; i++) {
                onHandled(i + new ProcessBuilder(PROGRAM).start().waitFor());
            }
        });
    }

    private void trigger(Trigger trigger, Work wait) throws Exception {
        manager.triggers().add(trigger);
        wait.run();
        manager.triggers().remove(trigger.name());
        // It may take one more message before it stops.
        queue.purge();
        queue = manager.ensureQueue("handled-" + ++queues, QueueOptions.transactional());
    }

    private void await(Listener listener) throws Exception {
        try (listener) {
            awaitAll();
        }
    }

    private void awaitAll() throws Exception {
        done.get(5, TimeUnit.MINUTES);
    }

    private int fill(int messages) {
        queue.purge();
        Bodies.Source source = bodies.source(0);
        Backlog.fill(
                queue, messages, number -> Message.builder().body(source.next()).build());
        return messages;
    }

    private int record(int messages, int callsInEach) {
        queue.purge();
        for (int message = 0; message < messages; message++) {
            int first = message * callsInEach;
            manager.inTransaction(transaction -> {
                Till till = TILL.recorder(queue, transaction);
                IntStream.range(first, first + callsInEach).forEach(number -> till.ring(sale(number)));
            });
        }
        return messages * callsInEach;
    }

    private static Sale sale(int number) {
        return new Sale(number, "item-" + number % 977, number * 7L);
    }

    private void onHandled(int number) {
        int due = next.getAndIncrement();
        if (number != due) {
            done.completeExceptionally(new IllegalStateException(number + " came in place of " + due));
        } else if (due + 1 == expected) {
            done.complete(null);
        }
    }

    private void time(String name, int count, Work work) throws Exception {
        done = new CompletableFuture<>();
        expected = count;
        next.set(0);
        long startNs = System.nanoTime();
        work.run();
        figures.with(name, count * 1e9 / (System.nanoTime() - startNs));
        done.get(0, TimeUnit.SECONDS);
    }
}
