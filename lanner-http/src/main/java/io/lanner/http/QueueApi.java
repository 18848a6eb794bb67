package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.lanner.GatewayAccess;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.Privacy;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.gateway.json.DeadLetterJson;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.MessageFilter;
import io.lanner.gateway.json.PreparedJson;
import io.lanner.gateway.json.QueueJson;
import io.lanner.gateway.json.Values;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** Administers queues, dead letters and prepared transactions. */
final class QueueApi {
    private enum Decision {
        COMMIT,
        ROLLBACK,
        FORGET
    }

    /** What the engine puts in a page that is not the last. */
    private static final int FULL_PAGE = 1000;

    private final Workers workers;

    QueueApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(GET, "/api/queues", this::list);
        routes.add(PUT, "/api/queue", this::ensure);
        routes.add(GET, "/api/queue", onQueue((manager, queue) -> QueueJson.of(queue.info())));
        routes.add(PATCH, "/api/queue", this::update);
        routes.add(DELETE, "/api/queue", onQueue((manager, queue) -> {
            String path = queue.info().path();
            manager.deleteQueue(queue.path());
            return json -> json.writeStringProperty("path", path).writeBooleanProperty("deleted", true);
        }));
        routes.add(POST, "/api/queue/purge", onQueue((manager, queue) -> {
            String path = queue.info().path();
            long purged = queue.purge();
            return json -> json.writeStringProperty("path", path).writeNumberProperty("purged", purged);
        }));
        routes.add(POST, "/api/move", this::move);
        routes.add(GET, "/api/deadletters", this::countDeadLetters);
        routes.add(POST, "/api/deadletters/resend", this::resend);
        routes.add(
                GET,
                "/api/prepared",
                (exchange, query, body) -> workers.administer(
                        exchange,
                        manager -> Json.list(
                                "transactions",
                                manager.prepared().list(),
                                each -> json -> PreparedJson.write(each, json))));
        routes.add(POST, "/api/prepared/resolve", this::resolve);
    }

    private Routes.Endpoint onQueue(BiFunction<QueueManager, MessageQueue, JsonLines.Content> task) {
        return (exchange, query, body) -> {
            String path = query.address("queue");
            return workers.administer(exchange, manager -> task.apply(manager, manager.queue(path)));
        };
    }

    private Runnable list(Exchange exchange, Fields query, Fields body) {
        String machine = query.text("machine").orElse(".");
        Request request = new Request.ListQueues(
                machine,
                query.parsed("after", Address::parse).map(Address::toString).orElse(""));
        return workers.administer(exchange, manager -> {
            List<QueueInfo> page =
                    GatewayAccess.call(manager, request, Reply.Queues.class).queues();
            return json -> {
                Json.list("queues", page, QueueJson::of).writeTo(json);
                json.writeStringProperty(
                        "next",
                        page.size() < FULL_PAGE
                                ? null
                                : page.get(page.size() - 1).path());
            };
        });
    }

    private Runnable ensure(Exchange exchange, Fields query, Fields body) {
        record Ensured(boolean existed, QueueInfo queue) {}
        String path = query.address("queue");
        QueueOptions options = options(body);
        return workers.administer(
                exchange,
                manager -> new Ensured(
                        manager.exists(path), manager.ensureQueue(path, options).info()),
                ensured -> exchange.answer(ensured.existed() ? 200 : 201, QueueJson.of(ensured.queue())));
    }

    private Runnable update(Exchange exchange, Fields query, Fields body) {
        QueueOptions options = options(body);
        return onQueue((manager, queue) -> {
                    if (options.isEmpty()) {
                        throw Problem.invalid(
                                "there is nothing to set; give a JSON object with label, quota or another setting");
                    }
                    queue.update(options);
                    return QueueJson.of(queue.info());
                })
                .read(exchange, query, body);
    }

    private static QueueOptions options(Fields body) {
        QueueOptions options = QueueOptions.defaults();
        options = body.flag("transactional").map(options::withTransactional).orElse(options);
        options = body.text("label").map(options::withLabel).orElse(options);
        options = body.quota("quota").map(options::withQuota).orElse(options);
        options =
                body.parsed("category", Values::guid).map(options::withCategory).orElse(options);
        options = body.integer("basePriority").map(options::withBasePriority).orElse(options);
        options = body.flag("journal").map(options::withJournal).orElse(options);
        options = body.quota("journalQuota").map(options::withJournalQuota).orElse(options);
        options = body.flag("authenticate").map(options::withAuthenticate).orElse(options);
        options = body.parsed("privacy", text -> Values.named(Privacy.class, text))
                .map(options::withPrivacy)
                .orElse(options);
        return body.duration("journalAge").map(options::withJournalAge).orElse(options);
    }

    private Runnable move(Exchange exchange, Fields query, Fields body) {
        String from = query.address("queue");
        String to = query.address("to");
        long most = query.number("count", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE);
        MessageFilter filter = Filters.read(query);
        return workers.administer(exchange, manager -> {
            long moved = filter.of(manager.queue(from)).limit(most).moveTo(manager.queue(to));
            return json -> json.writeNumberProperty("moved", moved);
        });
    }

    private Runnable countDeadLetters(Exchange exchange, Fields query, Fields body) {
        MessageFilter filter = Filters.read(query);
        return workers.administer(
                exchange,
                manager -> Json.list(
                        "deadLetters",
                        filter.countDeadLetters(manager.deadLetters()).entrySet(),
                        each -> json -> DeadLetterJson.write(each.getKey(), each.getValue(), json)));
    }

    private Runnable resend(Exchange exchange, Fields query, Fields body) {
        MessageFilter filter = Filters.read(query);
        return workers.administer(exchange, manager -> {
            MessageFilter.Resend resend = filter.resend(manager.deadLetters());
            return json -> {
                json.writeNumberProperty("resent", resend.resent().count())
                        .writeNumberProperty("unknown", resend.unknown())
                        .writeObjectPropertyStart("refused");
                resend.resent().refused().forEach(json::writeStringProperty);
                json.writeEndObject();
            };
        });
    }

    private Runnable resolve(Exchange exchange, Fields query, Fields body) {
        String xid = query.required("xid").strip().toLowerCase(Locale.ROOT);
        Decision decision = query.required("decision", text -> Values.named(Decision.class, text));
        return workers.administer(exchange, manager -> {
            if (decision == Decision.FORGET) {
                manager.prepared().forget(xid);
            } else {
                manager.prepared().resolve(xid, decision == Decision.COMMIT);
            }
            return json -> json.writeStringProperty("xid", xid);
        });
    }
}
