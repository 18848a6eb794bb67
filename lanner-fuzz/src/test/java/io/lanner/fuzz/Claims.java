package io.lanner.fuzz;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;

/** Assertions that cost next to nothing while they hold. */
public final class Claims {
    private Claims() {}

    public static void claim(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError("it is not so that " + claim);
        }
    }

    public static void same(Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) {
            throw new AssertionError("expected " + show(expected) + "\nbut got  " + show(actual));
        }
    }

    /** Checks that a refusal says why in one line. Returns false, for a check to return in its turn. */
    public static boolean refused(Exception refusal) {
        String message = refusal.getMessage();
        if (message == null || message.isBlank() || message.indexOf('\n') >= 0 || message.indexOf('\r') >= 0) {
            throw new AssertionError("the refusal is not one line", refusal);
        }
        return false;
    }

    private static String show(Object value) {
        return value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes)
                : Arrays.deepToString(new Object[] {value});
    }
}
