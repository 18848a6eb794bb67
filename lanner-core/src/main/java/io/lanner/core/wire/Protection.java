package io.lanner.core.wire;

import java.util.List;

/** What a sender asks to have done to a message that leaves its machine. */
public enum Protection {
    NONE,
    SIGNED,
    ENCRYPTED,
    BOTH;

    private static final List<Protection> ALL = List.of(values());

    public static Protection of(boolean signed, boolean encrypted) {
        return ALL.get((signed ? 1 : 0) + (encrypted ? 2 : 0));
    }

    public boolean signs() {
        return this == SIGNED || this == BOTH;
    }

    public boolean encrypts() {
        return this == ENCRYPTED || this == BOTH;
    }
}
