package io.lanner.core.address;

import org.jspecify.annotations.Nullable;

/** The queues that every queue manager has. */
public enum SystemKind {
    /** Copies of messages sent from this machine. */
    JOURNAL("journal$", "JOURNAL"),
    /** Non-transactional messages that were not delivered. */
    DEAD_LETTER("deadletter$", "DEADLETTER"),
    /** Transactional messages that were not delivered. */
    TRANSACTIONAL_DEAD_LETTER("xactdeadletter$", "DEADXACT");

    private final String pathName;
    private final String suffix;

    SystemKind(String pathName, String suffix) {
        this.pathName = pathName;
        this.suffix = suffix;
    }

    /** What follows the machine in a path name, such as {@code deadletter$}. */
    public String pathName() {
        return pathName;
    }

    /** What follows the semicolon in a format name, such as {@code DEADLETTER}. */
    public String suffix() {
        return suffix;
    }

    static @Nullable SystemKind ofPathName(String text) {
        for (SystemKind kind : values()) {
            if (Ascii.is(text, kind.pathName)) {
                return kind;
            }
        }
        return null;
    }

    static SystemKind ofSuffix(@Nullable String text, String rightForm) {
        for (SystemKind kind : values()) {
            if (text != null && Ascii.is(text, kind.suffix)) {
                return kind;
            }
        }
        throw new Malformed("it must end in ;JOURNAL, ;DEADLETTER or ;DEADXACT", rightForm);
    }
}
