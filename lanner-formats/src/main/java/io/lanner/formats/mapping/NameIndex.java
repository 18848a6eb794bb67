package io.lanner.formats.mapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds things by a name from a body: as it is spelt, or failing that whatever its letter case and separators. */
public final class NameIndex<T> {
    private final Map<String, List<T>> exact = new HashMap<>();
    private final Map<String, List<T>> loose = new HashMap<>();

    public void add(String name, T value) {
        exact.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
        loose.computeIfAbsent(Names.loose(name), unused -> new ArrayList<>()).add(value);
    }

    public @Nullable T find(String name) {
        return find(name, any -> true);
    }

    /** Refuses a name that suits several, since a guess could put a value in the wrong place. */
    public @Nullable T find(String name, Predicate<T> suits) {
        T found = only(exact.get(name), suits);
        return found != null ? found : only(loose.get(Names.loose(name)), suits);
    }

    private @Nullable T only(@Nullable List<T> candidates, Predicate<T> suits) {
        if (candidates == null) {
            return null;
        }
        T found = null;
        for (T candidate : candidates) {
            if (suits.test(candidate)) {
                if (found != null) {
                    throw new Refusal("one name suits both " + found + " and " + candidate + "; state their names");
                }
                found = candidate;
            }
        }
        return found;
    }
}
