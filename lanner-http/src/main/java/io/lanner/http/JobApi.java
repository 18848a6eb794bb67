package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.core.ErrorCode;
import io.lanner.core.address.Address;
import io.lanner.core.wire.LookupIds;
import io.lanner.engine.access.Caller;
import io.lanner.gateway.json.MessageFilter;
import io.lanner.gateway.json.Values;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts, lists and cancels jobs. They are only in memory: each step is a commit, so one that is cut short has lost nothing. */
final class JobApi {
    private static final int RUNNING_PER_USER = 2;
    private static final int REMEMBERED = 200;

    /** A job that has found nothing to do for this long is answered all the same. */
    private static final long PATIENCE_MS = 2000;

    private final Workers workers;
    private final Executor loop;
    private final Caller owner;

    /** The newest first. */
    private final ArrayDeque<Job> jobs = new ArrayDeque<>();

    JobApi(Workers workers, Executor loop, Caller owner) {
        this.workers = workers;
        this.loop = loop;
        this.owner = owner;
    }

    void addTo(Routes routes) {
        routes.add(POST, "/api/jobs", this::order);
        routes.add(
                GET,
                "/api/jobs",
                (exchange, query, body) -> () ->
                        exchange.answer(200, Json.list("jobs", shownTo(exchange).toList(), job -> job::write)));
        routes.add(DELETE, "/api/job", (exchange, query, body) -> {
            UUID id = query.required("job", Values::guid);
            return () -> {
                Job job = shownTo(exchange)
                        .filter(each -> each.id.equals(id))
                        .findFirst()
                        .orElseThrow(() -> new Problem(
                                404,
                                ErrorCode.NOT_FOUND,
                                "there is no such job, or it is another credential's; /api/jobs lists yours"));
                job.cancel();
                exchange.answer(202, job::write);
            };
        });
    }

    private Runnable order(Exchange exchange, Fields query, Fields body) {
        Job.Action action = query.required("action", text -> Values.named(Job.Action.class, text));
        String queue = query.address("queue");
        Optional<String> target = query.parsed("to", Address::parse).map(Address::toString);
        long limit = query.number("count", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE);
        MessageFilter filter = Filters.read(query);
        boolean selects = body.has("lookupIds");
        List<Long> selected = body.strings("lookupIds", text -> Values.number(text, 0, LookupIds.BEYOND));
        Job.Order order = new Job.Order(
                action,
                queue,
                target.orElse(""),
                Workers.machineOf(exchange).orElse(""),
                selects ? filter.among(selected) : filter,
                limit,
                query.number("counted", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE),
                selected.size());
        return () -> {
            if (target.isPresent() != (action == Job.Action.MOVE || action == Job.Action.COPY)) {
                throw Problem.invalid("a move and a copy take the parameter to, and no other action does");
            }
            start(exchange, order);
        };
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The job hears each outcome.
    private void start(Exchange exchange, Job.Order order) {
        Job job = new Job(exchange.pool().caller, order);
        List<Job> running = jobs.stream().filter(Job::isRunning).toList();
        if (running.size() >= Workers.JOBS) {
            throw Problem.busy(Workers.JOBS, "jobs at once");
        } else if (running.stream()
                        .filter(other -> other.caller.name().equals(job.caller.name()))
                        .count()
                >= RUNNING_PER_USER) {
            throw Problem.busy(RUNNING_PER_USER, "jobs at once for one user");
        }
        workers.work(exchange, order.machine(), job::run).whenComplete((ended, failure) -> job.onEnded(failure));
        jobs.addFirst(job);
        if (jobs.size() > REMEMBERED) {
            jobs.stream()
                    .filter(other -> !other.isRunning())
                    .reduce((newer, older) -> older)
                    .ifPresent(jobs::remove);
        }
        exchange.after(
                job.underWay
                        .completeOnTimeout(job, PATIENCE_MS, TimeUnit.MILLISECONDS)
                        .whenCompleteAsync((same, failure) -> {}, loop),
                same -> exchange.answer(job.isRunning() ? 202 : 200, job::write));
    }

    private Stream<Job> shownTo(Exchange exchange) {
        Caller caller = exchange.pool().caller;
        return jobs.stream().filter(job -> caller.equals(owner) || caller.equals(job.caller));
    }
}
