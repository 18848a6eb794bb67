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
            boolean enabled = body.flag("enabled").orElseThrow(() -> body.missing("enabled"));
            return change(
                    exchange,
                    200,
                    query.required("name"),
                    (triggers, name) -> triggers.update(name, old -> old.withEnabled(enabled)));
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
        Trigger trigger = Trigger.of(name, queue, rules.toArray(Rule[]::new));
        trigger = body.parsed("processing", text -> Values.named(Trigger.Processing.class, text))
                .map(trigger::withProcessing)
                .orElse(trigger);
        trigger = body.integer("parallel").map(trigger::withParallel).orElse(trigger);
        trigger = body.integer("retries").map(trigger::withRetries).orElse(trigger);
        trigger = body.flag("halt").map(trigger::withHalt).orElse(trigger);
        trigger = body.duration("timeout").map(trigger::withTimeout).orElse(trigger);
        return body.flag("enabled").map(trigger::withEnabled).orElse(trigger);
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
