package io.lanner.formats.mapping;

/** What keeps the work on a body in proportion to its size. */
public final class Limits {
    /** Four times what MSMQ carries. These formats are read and written in memory. */
    public static final int BODY_BYTES = 16 << 20;

    /** Reading recurses, and this much fits a thread's default stack. */
    public static final int DEPTH = 500;

    /** Objects that a binary body links one to the next. Those of classes can be read without recursion. */
    private static final int CHAIN = 10_000;

    /** Parsing a number takes quadratic time. .NET's longest has 31 characters. */
    public static final int NUMBER_CHARS = 128;

    /** Keys with one hash code are compared one by one. */
    static final int KEYS_PER_HASH = 256;

    private Limits() {}

    public static void checkSize(long bytes) {
        if (bytes > BODY_BYTES) {
            throw new Refusal("it is over the limit of " + (BODY_BYTES >> 20) + " MiB");
        }
    }

    public static void checkChain(int length) {
        if (length > CHAIN) {
            throw new Refusal("it nests references more than " + CHAIN + " deep");
        }
    }

    public static void checkDepth(int depth) {
        if (depth > DEPTH) {
            throw new Refusal("it nests more than " + DEPTH + " deep, or has a cycle where none can be");
        }
    }
}
