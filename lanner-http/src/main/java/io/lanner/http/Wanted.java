package io.lanner.http;

import io.lanner.core.MessageId;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which message a receive or a peek is for, how long it may wait, and how it is to be shown. */
record Wanted(String path, Selector selector, Duration timeout, boolean json) {
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    static Wanted read(Fields query) {
        String path = query.address("queue");
        List<Selector> keys = Stream.of(
                        query.<Selector>parsed("id", text -> new Selector.Id(MessageId.parse(text))),
                        query.<Selector>parsed("correlationId", text -> new Selector.Correlated(Values.notEmpty(text))),
                        query.number("lookupId", 0, LookupIds.BEYOND - 1).<Selector>map(Selector.At::new),
                        query.number("from", 0, LookupIds.BEYOND - 1).<Selector>map(Selector.From::new),
                        query.number("upTo", 0, Long.MAX_VALUE)
                                .<Selector>map(id -> new Selector.UpTo(Math.min(id, LookupIds.BEYOND))),
                        query.<Selector>parsed("cursor", CursorToken::parse))
                .flatMap(Optional::stream)
                .toList();
        if (keys.size() > 1) {
            throw Problem.invalid("give only one of id, correlationId, lookupId, from, upTo and cursor");
        }
        Duration timeout = query.duration("timeout").orElse(Duration.ZERO);
        if (timeout.compareTo(LONGEST_WAIT) > 0) {
            throw Problem.invalid("a timeout is at most " + Values.format(LONGEST_WAIT) + "; ask again after it");
        }
        boolean json = query.parsed("format", text -> Values.oneOf(Map.of("raw", false, "json", true), text))
                .orElse(false);
        return new Wanted(path, keys.isEmpty() ? Selector.FRONT : keys.get(0), timeout, json);
    }
}
