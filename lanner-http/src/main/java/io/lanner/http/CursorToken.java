package io.lanner.http;

import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.json.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cursor as text that its client keeps: the priority where it stands, and the last lookup id that it passed in each. */
final class CursorToken {
    private CursorToken() {}

    static Selector.Unseen parse(String text) {
        if (text.equals("start")) {
            return new Selector.Unseen(Collections.nCopies(LookupIds.PRIORITIES, 0L), 0);
        }
        String[] parts = text.split("-", -1);
        if (parts.length != LookupIds.PRIORITIES + 1) {
            throw new IllegalArgumentException("give start, or the Lanner-Cursor of an answer");
        }
        return new Selector.Unseen(
                Stream.of(parts)
                        .skip(1)
                        .map(part -> Values.number(part, 0, LookupIds.BEYOND - 1))
                        .toList(),
                (int) Values.number(parts[0], 0, LookupIds.PRIORITIES - 1));
    }

    static String past(Selector.Unseen cursor, long lookupId) {
        int band = LookupIds.bandOf(lookupId);
        List<Long> passed = new ArrayList<>(cursor.passed());
        passed.set(band, lookupId);
        return band + passed.stream().map(id -> "-" + id).collect(Collectors.joining());
    }
}
