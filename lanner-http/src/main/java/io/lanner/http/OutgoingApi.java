package io.lanner.http;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import io.lanner.Outgoing;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.address.Address;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.OutgoingChoice;
import io.lanner.gateway.json.OutgoingJson;
import java.util.ArrayList;
import java.util.List;

/** Shows and steers what waits for other machines. */
final class OutgoingApi {
    /** Acts on one outgoing queue, and says what it did. */
    private interface Step {
        JsonLines.Content take(Outgoing outgoing, String path);
    }

    private final Workers workers;

    OutgoingApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(
                GET,
                "/api/outgoing",
                (exchange, query, body) -> workers.administer(
                        exchange,
                        manager -> Json.list(
                                "outgoing",
                                manager.outgoing().list(),
                                queue -> json -> OutgoingJson.write(queue, json))));
        routes.add(POST, "/api/outgoing/pause", onEach((outgoing, path) -> {
            outgoing.pause(path);
            return json -> json.writeStringProperty("paused", path);
        }));
        routes.add(POST, "/api/outgoing/resume", onEach((outgoing, path) -> {
            outgoing.resume(path);
            return json -> json.writeStringProperty("resumed", path);
        }));
        routes.add(POST, "/api/outgoing/purge", onEach((outgoing, path) -> {
            long purged = outgoing.purge(path);
            return json -> json.writeStringProperty("path", path).writeNumberProperty("purged", purged);
        }));
        routes.add(POST, "/api/outgoing/expect", onEach((outgoing, path) -> {
            outgoing.expect(path);
            return json -> json.writeStringProperty("path", path);
        }));
        routes.add(POST, "/api/outgoing/redirect", (exchange, query, body) -> {
            OutgoingChoice to = query.required("to", OutgoingChoice::new);
            return onEach((outgoing, path) -> redirect(outgoing, path, to)).read(exchange, query, body);
        });
    }

    private Routes.Endpoint onEach(Step step) {
        return (exchange, query, body) -> {
            OutgoingChoice choice = query.required("queue", OutgoingChoice::new);
            return workers.administer(exchange, manager -> {
                List<String> paths = choice.paths(manager.outgoing());
                if (paths.isEmpty()) {
                    throw new Problem(
                            404,
                            ErrorCode.QUEUE_NOT_FOUND,
                            "there is no outgoing queue for " + choice.text() + "; /api/outgoing lists them");
                }
                return Json.list("outgoing", paths, path -> step.take(manager.outgoing(), path));
            });
        };
    }

    private static JsonLines.Content redirect(Outgoing outgoing, String path, OutgoingChoice to) {
        // A machine's own messages on their way back stay as they are.
        String destination = Address.parse(path) instanceof Address.Named ? to.destinationOf(path) : null;
        List<MessageId> inDoubt = new ArrayList<>();
        if (destination != null) {
            // Paused, or more could leave after the list was made.
            outgoing.whilePaused(path, () -> {
                outgoing.inDoubt(path).forEach(message -> {
                    inDoubt.add(message.id());
                    message.releaseBody();
                });
                outgoing.redirect(path, destination);
            });
        }
        return json -> {
            json.writeStringProperty("path", path)
                    .writeStringProperty("destination", destination == null ? path : destination);
            Json.strings("inDoubt", inDoubt).writeTo(json);
        };
    }
}
