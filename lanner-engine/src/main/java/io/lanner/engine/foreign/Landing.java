package io.lanner.engine.foreign;

/** What has become of an {@link Arrival}. */
public sealed interface Landing {
    /** It is in its queue, now or from an earlier time. */
    record Taken() implements Landing {}

    /** It is a dead letter here. */
    record Refused(String reason) implements Landing {}

    /** Nothing was kept, so its sender has to try again. */
    record Deferred(String reason) implements Landing {}

    /** For a transactional one, whether it was taken, refused or passed over: its stream stands there. */
    record Ordered(long sequence, long number, String receiptsTo) implements Landing {}
}
