package io.lanner.store;

/** Invariants that guard data. Unlike {@code assert} they hold in production, where a broken one stops the engine. */
public final class Checks {
    private Checks() {}

    public static void check(boolean condition, String invariant) {
        if (!condition) {
            throw new IllegalStateException(invariant);
        }
    }
}
