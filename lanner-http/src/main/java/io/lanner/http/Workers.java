package io.lanner.http;

import io.lanner.QueueManager;
import io.lanner.embedded.Host;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.Values;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Carries out what needs the blocking API, on threads that exist only while there is such work. */
final class Workers implements AutoCloseable {
    static final int JOBS = 8;

    private static final int ADMINISTRATORS = 4;
    private static final int ENVOYS = 16;
    private static final int WAITING = 256;
    private static final long IDLE_SECONDS = 30;

    private final Host host;
    private final Executor loop;
    private final ExecutorService administration = pool(ADMINISTRATORS);

    /** Apart, so that machines that cannot be reached do not hold up this one's. */
    private final ExecutorService abroad = pool(ENVOYS);

    private final ExecutorService jobs = pool(JOBS);

    /** Apart, so that long moves cannot blind the monitoring. */
    private final ExecutorService monitoring = pool(1);

    Workers(Host host, Executor loop) {
        this.host = host;
        this.loop = loop;
    }

    private static ExecutorService pool(int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(WAITING),
                task -> {
                    Thread thread = new Thread(task, "lanner-http-worker");
                    thread.setDaemon(true);
                    return thread;
                },
                (task, full) -> {
                    throw Problem.busy(WAITING, "waiting administrative requests");
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /** The action that runs the task, and answers with its JSON. */
    Runnable administer(Exchange exchange, Function<QueueManager, JsonLines.Content> task) {
        return administer(
                exchange,
                manager -> Json.render(task.apply(manager)),
                json -> exchange.answer(200, "application/json", json));
    }

    /** With the parameter {@code on}, that member carries it out. */
    <T> Runnable administer(Exchange exchange, Function<QueueManager, T> task, Consumer<T> answer) {
        String machine = machineOf(exchange).orElse("");
        return () ->
                exchange.after(run(machine.isEmpty() ? administration : abroad, exchange, on(machine, task)), answer);
    }

    /** Takes the parameter {@code on}. */
    static Optional<String> machineOf(Exchange exchange) {
        return exchange.query.parsed("on", Values::notEmpty);
    }

    /** For a task that outlasts its request. */
    <T> CompletableFuture<T> work(Exchange exchange, String machine, Function<QueueManager, T> task) {
        return run(jobs, exchange, on(machine, task));
    }

    private static <T> Function<QueueManager, T> on(String machine, Function<QueueManager, T> task) {
        return machine.isEmpty()
                ? task
                : near -> {
                    try (QueueManager far = near.on(machine)) {
                        return task.apply(far);
                    }
                };
    }

    /** The action that changes something of that name, and answers with the name. */
    Runnable change(Exchange exchange, int status, String name, BiConsumer<QueueManager, String> change) {
        return administer(
                exchange,
                manager -> {
                    change.accept(manager, name);
                    return name;
                },
                done -> exchange.answer(status, json -> json.writeStringProperty("name", done)));
    }

    <T> CompletableFuture<T> monitor(Exchange exchange, Function<QueueManager, T> task) {
        return run(monitoring, exchange, task);
    }

    /** Each task has a connection of its own, so that whatever it holds ends with it. */
    private <T> CompletableFuture<T> run(ExecutorService pool, Exchange exchange, Function<QueueManager, T> task) {
        Caller caller = exchange.pool().caller;
        Origin origin = exchange.client.origin;
        return CompletableFuture.supplyAsync(
                        () -> {
                            try (QueueManager manager = host.connect(caller, origin)) {
                                return task.apply(manager);
                            }
                        },
                        pool)
                .whenCompleteAsync((result, failure) -> {}, loop);
    }

    @Override
    public void close() {
        List.of(administration, abroad, jobs, monitoring).forEach(ExecutorService::shutdownNow);
    }
}
