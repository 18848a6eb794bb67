package io.lanner.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the places where records that have to agree do not. */
public final class Audit {
    private final List<String> discrepancies = new ArrayList<>();

    public void compare(String what, @Nullable Object expected, @Nullable Object found) {
        if (!Objects.equals(expected, found)) {
            discrepancies.add(what + ": expected " + expected + ", found " + found);
        }
    }

    public List<String> discrepancies() {
        return List.copyOf(discrepancies);
    }
}
