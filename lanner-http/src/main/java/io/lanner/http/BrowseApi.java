package io.lanner.http;

import static io.vertx.core.http.HttpMethod.GET;

import io.lanner.core.ErrorCode;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import io.lanner.gateway.json.MessageJson;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;

/** Shows messages, and leaves them in their queue. */
final class BrowseApi {
    private static final long DEFAULT_PAGE = 100;
    private static final long LARGEST_PAGE = 1000;

    private BrowseApi() {}

    static void addTo(Routes routes) {
        routes.add(GET, "/api/messages", BrowseApi::browse);
        routes.add(GET, "/api/message", BrowseApi::peek);
    }

    /** The engine may give fewer than there are, so only an empty page is the end. */
    private static Runnable browse(Exchange exchange, Fields query, Fields body) {
        String path = query.address("queue");
        long from = query.number("after", 0, LookupIds.BEYOND - 1)
                .map(last -> last + 1)
                .orElse(0L);
        int limit = query.number("limit", 1, LARGEST_PAGE).orElse(DEFAULT_PAGE).intValue();
        return () -> look(
                exchange,
                path,
                new Selector.From(from),
                limit,
                Duration.ZERO,
                (gate, page) -> exchange.answer(200, json -> {
                    MessageJson writer = new MessageJson();
                    Json.list("messages", page, found -> Showing.json(found, writer))
                            .writeTo(json);
                    json.writeStringProperty(
                            "next",
                            page.isEmpty()
                                    ? null
                                    : Long.toString(page.get(page.size() - 1).lookupId()));
                }));
    }

    private static Runnable peek(Exchange exchange, Fields query, Fields body) {
        Wanted wanted = Wanted.read(query);
        return () -> look(exchange, wanted.path(), wanted.selector(), 1, wanted.timeout(), (gate, found) -> {
            if (found.isEmpty()) {
                throw new Problem(
                        404,
                        ErrorCode.MESSAGE_NOT_FOUND,
                        wanted.path() + " has no such message, or a receiver holds it");
            }
            new Showing(exchange, gate, found.get(0)).show(wanted, null);
        });
    }

    private static void look(
            Exchange exchange,
            String path,
            Selector selector,
            int most,
            Duration timeout,
            BiConsumer<Gate, List<Found>> onResult) {
        boolean local = GatePool.isLocal(path);
        GatePool.Lane lane = exchange.pool().looking(local);
        Gate gate = lane.gate();
        Gate.Read read = gate.peek(path, selector, most, timeout.toMillis());
        exchange.atEnd(delivered -> read.cancel());
        exchange.after(lane.count(local, read.result()), found -> onResult.accept(gate, found));
    }
}
