package io.lanner.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.lanner.Permissions;
import io.lanner.QueueManager;
import io.lanner.Tokens;
import io.lanner.Users;
import io.lanner.core.Rights;
import io.lanner.gateway.json.AccessJson;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Administers users, groups, tokens and access lists. Secrets travel in bodies, since URLs are logged. */
final class AccessApi {
    private enum Edit {
        ALLOW,
        DENY,
        SET,
        REVOKE,
        RESET,
        OWN
    }

    private final Workers workers;

    AccessApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(
                GET,
                "/api/users",
                show(manager -> Json.list("users", manager.users().list(), AccessJson::of)));
        routes.add(POST, "/api/users", this::addUser);
        routes.add(PATCH, "/api/user", this::changeUser);
        routes.add(
                DELETE, "/api/user", byName((manager, name) -> manager.users().remove(name)));
        routes.add(
                GET,
                "/api/groups",
                show(manager -> Json.list("groups", manager.groups().list().entrySet(), AccessJson::ofGroup)));
        routes.add(
                POST,
                "/api/groups",
                (exchange, query, body) -> workers.change(
                        exchange,
                        201,
                        body.required("name"),
                        (manager, name) -> manager.groups().create(name)));
        routes.add(
                DELETE, "/api/group", byName((manager, name) -> manager.groups().delete(name)));
        routes.add(PUT, "/api/group/member", (exchange, query, body) -> {
            String member = query.required("member");
            return workers.change(
                    exchange,
                    200,
                    query.required("name"),
                    (manager, name) -> manager.groups().add(name, member));
        });
        routes.add(DELETE, "/api/group/member", (exchange, query, body) -> {
            String member = query.required("member");
            return workers.change(
                    exchange,
                    200,
                    query.required("name"),
                    (manager, name) -> manager.groups().remove(name, member));
        });
        routes.add(
                GET,
                "/api/tokens",
                show(manager -> Json.list("tokens", manager.tokens().list(), AccessJson::of)));
        routes.add(POST, "/api/tokens", this::createToken);
        routes.add(
                DELETE, "/api/token", byName((manager, name) -> manager.tokens().revoke(name)));
        routes.add(GET, "/api/queue/permissions", (exchange, query, body) -> {
            Function<QueueManager, Permissions> list = listOf(query);
            return workers.administer(
                    exchange, manager -> AccessJson.of(list.apply(manager).list()));
        });
        routes.add(POST, "/api/queue/permissions", this::edit);
    }

    private Routes.Endpoint show(Function<QueueManager, JsonLines.Content> view) {
        return (exchange, query, body) -> workers.administer(exchange, view);
    }

    private Routes.Endpoint byName(BiConsumer<QueueManager, String> change) {
        return (exchange, query, body) -> workers.change(exchange, 200, query.required("name"), change);
    }

    private Runnable addUser(Exchange exchange, Fields query, Fields body) {
        Optional<String> password = body.text("password");
        boolean administrator = body.flag("admin").orElse(false);
        return workers.change(
                exchange,
                201,
                body.required("name"),
                (manager, name) -> manager.users().add(name, password, administrator));
    }

    private Runnable changeUser(Exchange exchange, Fields query, Fields body) {
        List<BiConsumer<Users, String>> changes = new ArrayList<>();
        body.text("password").ifPresent(password -> changes.add((users, name) -> users.setPassword(name, password)));
        body.flag("removePassword").filter(wanted -> wanted).ifPresent(wanted -> changes.add(Users::removePassword));
        body.flag("disabled").ifPresent(disabled -> changes.add((users, name) -> users.setDisabled(name, disabled)));
        body.text("addCertificate")
                .ifPresent(fingerprint -> changes.add((users, name) -> users.addCertificate(name, fingerprint)));
        body.text("removeCertificate")
                .ifPresent(fingerprint -> changes.add((users, name) -> users.removeCertificate(name, fingerprint)));
        return workers.change(exchange, 200, query.required("name"), (manager, name) -> {
            if (changes.size() != 1) {
                throw Problem.invalid(
                        "give one of password, removePassword, disabled, addCertificate and removeCertificate");
            }
            changes.get(0).accept(manager.users(), name);
        });
    }

    private Runnable createToken(Exchange exchange, Fields query, Fields body) {
        String name = body.required("name");
        Optional<String> user = body.text("user");
        Duration validity = body.duration("validFor").orElse(Tokens.DEFAULT_VALIDITY);
        Map<String, Rights> scope = new LinkedHashMap<>();
        body.pairs("scope").forEach((path, rights) -> scope.put(path, Rights.parse(rights)));
        return workers.administer(
                exchange,
                manager -> manager.tokens().create(name, user.orElse(manager.user()), validity, scope),
                token -> exchange.answer(
                        201, json -> json.writeStringProperty("name", name).writeStringProperty("token", token)));
    }

    private static Function<QueueManager, Permissions> listOf(Fields query) {
        String path = query.address("queue");
        return query.flag("outgoing").orElse(false)
                ? manager -> manager.outgoing().permissions(path)
                : manager -> manager.queue(path).permissions();
    }

    private Runnable edit(Exchange exchange, Fields query, Fields body) {
        Function<QueueManager, Permissions> list = listOf(query);
        Edit edit = body.required("action", text -> Values.named(Edit.class, text));
        String trustee = edit == Edit.RESET ? "" : body.required("trustee");
        Rights rights = switch (edit) {
            case RESET, OWN -> Rights.NONE;
            case REVOKE -> body.parsed("rights", Rights::parse).orElse(Rights.MANAGE);
            default -> body.required("rights", Rights::parse);
        };
        return workers.administer(
                exchange,
                manager -> {
                    Permissions permissions = list.apply(manager);
                    switch (edit) {
                        case ALLOW -> permissions.allow(trustee, rights);
                        case DENY -> permissions.deny(trustee, rights);
                        case SET -> permissions.set(trustee, rights);
                        case REVOKE -> permissions.revoke(trustee, rights);
                        case RESET -> permissions.reset();
                        case OWN -> permissions.setOwner(trustee);
                    }
                    return edit;
                },
                done -> exchange.answerNothing());
    }
}
