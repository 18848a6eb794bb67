package io.lanner.http;

import static io.vertx.core.http.HttpMethod.GET;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import io.lanner.formats.ReadableBody;
import io.lanner.gateway.json.DeadLetterJson;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.MessageFilter;
import io.lanner.gateway.json.MessageJson;
import io.lanner.gateway.json.Search;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Pages, searches and counts for people. Each request looks for a short time and says where to go on, so a client can show progress or stop. */
final class SearchApi {
    private static final long PATIENCE_NS = Duration.ofMillis(250).toNanos();
    private static final long DEFAULT_PAGE = 50;
    private static final long LARGEST_PAGE = 1000;
    private static final int PREVIEW_BYTES = 160;
    private static final int GROUPS = 100;

    /** Why messages were set aside. */
    private record Group(String destination, Optional<Acknowledgment> acknowledgment, String reason) {}

    private final Workers workers;

    SearchApi(Workers workers) {
        this.workers = workers;
    }

    void addTo(Routes routes) {
        routes.add(GET, "/api/search", this::search);
        routes.add(GET, "/api/tally", this::tally);
        routes.add(GET, "/api/message/view", this::view);
    }

    private Runnable search(Exchange exchange, Fields query, Fields body) {
        String path = query.address("queue");
        boolean outgoing = query.flag("outgoing").orElse(false);
        long after = afterOf(query);
        Optional<Long> before = query.parsed(
                "before", text -> text.equals("end") ? LookupIds.BEYOND : Values.number(text, 0, LookupIds.BEYOND));
        int limit = query.number("limit", 1, LARGEST_PAGE).orElse(DEFAULT_PAGE).intValue();
        MessageFilter filter = Filters.read(query);
        boolean reversible = filter.passesAll() && !outgoing;
        if (before.isPresent() && (!reversible || after != 0)) {
            throw Problem.invalid("before goes with none of after, outgoing and the filters");
        }
        return workers.administer(exchange, manager -> {
            Search search = new Search(manager.queue(path), filter, outgoing);
            List<JsonLines.Content> found = new ArrayList<>();
            long from = before.map(end -> search.rewind(end, limit)).orElse(after);
            long[] first = {from + 1};
            long last = search.scan(from, filter.passesAll() ? () -> true : inTime(), message -> {
                first[0] = found.isEmpty() ? message.lookupId() : first[0];
                return found.add(summaryOf(message)) && found.size() < limit;
            });
            boolean hasEarlier = reversible && from > 0 && search.rewind(first[0], 1) > 0;
            return json -> {
                Json.list("messages", found, Function.identity()).writeTo(json);
                json.writeNumberProperty("examined", search.examined())
                        .writeStringProperty("previous", hasEarlier ? Long.toString(first[0]) : null);
                writeNext(last, json);
            };
        });
    }

    /** It lets go of the body, since a page's could add up to a gigabyte. */
    private static JsonLines.Content summaryOf(Message message) {
        String preview = previewOf(message);
        long size = message.bodySize();
        Message bare = GatewayAccess.withoutBody(message);
        return json -> {
            MessageJson.writeProperties(bare, size, json);
            json.writeStringProperty("preview", preview);
        };
    }

    /** Null unless the body is at hand, and begins like text. */
    private static @Nullable String previewOf(Message message) {
        if (message.bodySize() > Limits.INLINE_BODY_BYTES || message.isCiphertext()) {
            return null;
        }
        CharBuffer text = CharBuffer.allocate(PREVIEW_BYTES);
        boolean garbled = UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(head(message, PREVIEW_BYTES)), text, message.bodySize() <= PREVIEW_BYTES)
                .isError();
        return garbled || text.flip().chars().anyMatch(c -> c < '\t') ? null : text.toString();
    }

    private Runnable tally(Exchange exchange, Fields query, Fields body) {
        String path = query.address("queue");
        long after = afterOf(query);
        long most = query.number("examine", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE);
        MessageFilter filter = Filters.read(query);
        return workers.administer(exchange, manager -> {
            Search search = new Search(manager.queue(path), filter, false);
            Map<Group, Long> groups = new LinkedHashMap<>();
            LongSummaryStatistics counters = new LongSummaryStatistics();
            BooleanSupplier inTime = inTime();
            long last = search.scan(after, () -> search.examined() < most && inTime.getAsBoolean(), message -> {
                counters.accept(LookupIds.counterOf(message.lookupId()));
                Group group = new Group(
                        message.destinationQueue(),
                        message.acknowledgment(),
                        message.reason().orElse(""));
                if (groups.size() < GROUPS || groups.containsKey(group)) {
                    groups.merge(group, 1L, Long::sum);
                }
                return true;
            });
            return json -> {
                Json.list("groups", groups.entrySet(), SearchApi::groupOf).writeTo(json);
                json.writeNumberProperty("matched", counters.getCount())
                        .writeNumberProperty("examined", search.examined())
                        .writeStringProperty("newest", Long.toString(Math.max(0, counters.getMax())));
                writeNext(last, json);
            };
        });
    }

    private static JsonLines.Content groupOf(Map.Entry<Group, Long> counted) {
        Group group = counted.getKey();
        return json -> DeadLetterJson.write(
                counted.getValue(), group.destination(), group.acknowledgment(), group.reason(), json);
    }

    private Runnable view(Exchange exchange, Fields query, Fields body) {
        String path = query.address("queue");
        long lookupId = query.number("lookupId", 0, LookupIds.BEYOND).orElseThrow(() -> query.missing("lookupId"));
        Selector selector = query.flag("outgoing").orElse(false)
                ? new Selector.Outgoing(lookupId, false)
                : new Selector.At(lookupId);
        return workers.administer(exchange, manager -> {
            Message message = GatewayAccess.glance(manager.queue(path), selector, 1).stream()
                    .filter(found -> found.lookupId() == lookupId)
                    .findFirst()
                    .orElseThrow(() -> new Problem(
                            404,
                            ErrorCode.MESSAGE_NOT_FOUND,
                            "that message has left " + path + ", or a receiver holds it"));
            byte[] head = head(message, Limits.INLINE_BODY_BYTES);
            boolean whole = head.length == message.bodySize() && !message.isCiphertext();
            String readable = whole ? ReadableBody.of(message).orElse(null) : null;
            return json -> {
                MessageJson.writeProperties(message, message.bodySize(), json);
                json.writeBinaryProperty("bodyBase64", head).writeStringProperty("readable", readable);
            };
        });
    }

    private static byte[] head(Message message, int bytes) {
        try (InputStream body = message.bodyStream()) {
            return body.readNBytes(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long afterOf(Fields query) {
        return query.number("after", 0, LookupIds.BEYOND - 1).orElse(0L);
    }

    private static BooleanSupplier inTime() {
        long startNs = System.nanoTime();
        return () -> System.nanoTime() - startNs < PATIENCE_NS;
    }

    private static void writeNext(long last, JsonGenerator json) {
        json.writeStringProperty("next", last == Search.END ? null : Long.toString(last));
    }
}
