package io.lanner;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads a sorted list that the queue manager gives out in pages. */
final class Pages {
    private Pages() {}

    static <T> List<T> all(Function<T, String> key, Function<String, List<T>> pageAfter) {
        List<T> all = new ArrayList<>();
        String after = "";
        while (all.addAll(pageAfter.apply(after))) {
            after = key.apply(all.get(all.size() - 1));
        }
        return all;
    }
}
