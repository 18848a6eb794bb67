package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.lanner.Directory;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.SiteLink;
import io.lanner.gateway.json.DirectoryJson;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.Values;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Searches and changes the enterprise's directory. */
final class DirectoryApi {
    private final Workers workers;

    DirectoryApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(GET, "/api/directory", show(directory -> DirectoryJson.of(directory.status())));
        routes.add(GET, "/api/directory/queues", this::find);
        routes.add(POST, "/api/queue/move", this::move);
        routes.add(GET, "/api/route", (exchange, query, body) -> {
            String machine = query.required("machine");
            return workers.administer(
                    exchange, manager -> DirectoryJson.of(manager.machines().route(machine)));
        });
        routes.add(
                PUT,
                "/api/controller",
                byName(200, (directory, name) -> directory.controllers().add(name)));
        routes.add(
                DELETE,
                "/api/controller",
                byName(200, (directory, name) -> directory.controllers().remove(name)));
        routes.add(
                GET,
                "/api/sites",
                show(directory -> Json.list("sites", directory.sites().list(), DirectoryJson::of)));
        routes.add(
                POST,
                "/api/site",
                byName(201, (directory, name) -> directory.sites().add(name)));
        routes.add(
                DELETE,
                "/api/site",
                byName(200, (directory, name) -> directory.sites().remove(name)));
        routes.add(PUT, "/api/site/link", this::link);
        routes.add(
                DELETE,
                "/api/site/link",
                with("other", other -> (directory, name) -> directory.sites().unlink(name, other)));
        routes.add(
                GET,
                "/api/lists",
                show(directory -> Json.list("lists", directory.lists().list(), DirectoryJson::of)));
        routes.add(
                POST,
                "/api/list",
                byName(201, (directory, name) -> directory.lists().create(name)));
        routes.add(
                DELETE,
                "/api/list",
                byName(200, (directory, name) -> directory.lists().delete(name)));
        routes.add(
                PUT,
                "/api/list/member",
                with("queue", queue -> (directory, name) -> directory.lists().add(name, queue)));
        routes.add(
                DELETE,
                "/api/list/member",
                with("queue", queue -> (directory, name) -> directory.lists().remove(name, queue)));
    }

    private Routes.Endpoint show(Function<Directory, JsonLines.Content> view) {
        return (exchange, query, body) -> workers.administer(exchange, manager -> view.apply(manager.directory()));
    }

    private Routes.Endpoint byName(int status, BiConsumer<Directory, String> change) {
        return (exchange, query, body) -> workers.change(
                exchange, status, query.required("name"), (manager, name) -> change.accept(manager.directory(), name));
    }

    private Routes.Endpoint with(String parameter, Function<String, BiConsumer<Directory, String>> change) {
        return (exchange, query, body) ->
                byName(200, change.apply(query.required(parameter))).read(exchange, query, body);
    }

    private Runnable link(Exchange exchange, Fields query, Fields body) {
        int cost = query.number("cost", 1, SiteLink.HIGHEST_COST)
                .orElseThrow(() -> query.missing("cost"))
                .intValue();
        return with("other", other -> (directory, name) -> directory.sites().link(name, other, cost))
                .read(exchange, query, body);
    }

    private Runnable find(Exchange exchange, Fields query, Fields body) {
        QueueCriteria criteria = QueueCriteria.any();
        criteria = query.text("label").map(criteria::withLabel).orElse(criteria);
        criteria = query.parsed("category", Values::guid)
                .map(criteria::withCategory)
                .orElse(criteria);
        criteria = query.text("machine").map(criteria::withMachine).orElse(criteria);
        criteria = query.parsed("createdAfter", Values::time)
                .map(criteria::createdAfter)
                .orElse(criteria);
        criteria = query.parsed("createdBefore", Values::time)
                .map(criteria::createdBefore)
                .orElse(criteria);
        criteria = query.parsed("modifiedAfter", Values::time)
                .map(criteria::modifiedAfter)
                .orElse(criteria);
        QueueCriteria all = query.parsed("modifiedBefore", Values::time)
                .map(criteria::modifiedBefore)
                .orElse(criteria);
        return workers.administer(
                exchange, manager -> Json.list("queues", manager.directory().find(all), DirectoryJson::of));
    }

    private Runnable move(Exchange exchange, Fields query, Fields body) {
        String path = query.address("queue");
        String machine = query.required("machine");
        return workers.administer(
                exchange,
                manager -> manager.directory().move(path, machine),
                id -> exchange.answer(202, json -> json.writeStringProperty("id", id.toString())));
    }
}
