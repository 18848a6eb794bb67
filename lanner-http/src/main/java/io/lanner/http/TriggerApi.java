package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.Triggers;
import io.lanner.gateway.json.TriggerJson;
import io.lanner.gateway.json.Values;
import io.lanner.trigger.Action;
import io.lanner.trigger.Condition;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Administers triggers. */
final class TriggerApi {
    private final Workers workers;

    TriggerApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(
                GET,
                "/api/triggers",
                (exchange, query, body) -> workers.administer(
                        exchange,
                        manager -> Json.list(
                                "triggers",
                                manager.triggers().list(),
                                stored -> json -> TriggerJson.write(stored, json))));
        routes.add(POST, "/api/triggers", (exchange, query, body) -> {
            Trigger trigger = trigger(body);
            return change(exchange, 201, trigger.name(), (triggers, name) -> triggers.add(trigger));
        });
        routes.add(POST, "/api/trigger/rules", (exchange, query, body) -> {
            Rule rule = rule(body);
            return change(
                    exchange,
                    200,
                    query.required("name"),
                    (triggers, name) -> triggers.update(name, old -> old.withRule(rule)));
        });
        routes.add(PATCH, "/api/trigger", (exchange, query, body) -> {
            if (body.isEmpty()) {
                throw Problem.invalid(
                        "there is nothing to set; give a JSON object with enabled, retries or another setting");
            }
            Function<Trigger, Trigger> edit =
                    settings(body).andThen(setting(body.integer("removeRule"), Trigger::withoutRule));
            return change(
                    exchange, 200, query.required("name"), (triggers, name) -> triggers.update(name, edit::apply));
        });
        routes.add(
                DELETE,
                "/api/trigger",
                (exchange, query, body) -> change(exchange, 200, query.required("name"), Triggers::remove));
    }

    private Runnable change(Exchange exchange, int status, String name, BiConsumer<Triggers, String> change) {
        return workers.change(exchange, status, name, (manager, same) -> change.accept(manager.triggers(), name));
    }

    private static Trigger trigger(Fields body) {
        String name = body.required("name");
        String queue = body.address("queue");
        List<Rule> rules = body.objects("rules", TriggerApi::rule);
        if (rules.isEmpty()) {
            throw body.missing("rules");
        }
        return settings(body).apply(Trigger.of(name, queue, rules.toArray(Rule[]::new)));
    }

    /** A transactional trigger is never parallel, not even between two steps. */
    private static Function<Trigger, Trigger> settings(Fields body) {
        Optional<Integer> parallel = body.integer("parallel");
        return setting(parallel.map(wanted -> 1), Trigger::withParallel)
                .andThen(setting(
                        body.parsed("processing", text -> Values.named(Trigger.Processing.class, text)),
                        Trigger::withProcessing))
                .andThen(setting(parallel, Trigger::withParallel))
                .andThen(setting(body.integer("retries"), Trigger::withRetries))
                .andThen(setting(body.flag("halt"), Trigger::withHalt))
                .andThen(setting(body.duration("timeout"), Trigger::withTimeout))
                .andThen(setting(body.flag("enabled"), Trigger::withEnabled));
    }

    private static <T> Function<Trigger, Trigger> setting(Optional<T> value, BiFunction<Trigger, T, Trigger> with) {
        return trigger -> value.map(given -> with.apply(trigger, given)).orElse(trigger);
    }

    private static Rule rule(Fields fields) {
        List<Condition> conditions = fields.strings("when", Condition::parse);
        Optional<Action> webhook = fields.parsed("webhook", url -> new Action.Webhook(URI.create(url)));
        List<String> command = fields.strings("exec", Function.identity());
        if (webhook.isPresent() != command.isEmpty()) {
            fields.finish();
            throw Problem.invalid("a rule needs one action; give exec or webhook");
        }
        return new Rule(conditions, webhook.orElseGet(() -> new Action.Run(command)));
    }
}
