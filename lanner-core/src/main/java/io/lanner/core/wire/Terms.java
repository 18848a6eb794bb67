package io.lanner.core.wire;

import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import org.jspecify.annotations.Nullable;

/**
 * What a sender asks of the queue managers that its message passes. Times are in milliseconds.
 *
 * @param acknowledge the bits of {@link AcknowledgeType}
 * @param reachMs runs from the commit; or {@link #NEVER}
 * @param receiveMs runs from the end of the delay; or {@link #NEVER}
 * @param acknowledgment what the message reports, if it is an acknowledgment
 * @param traced whether its way between machines is reported
 */
public record Terms(
        int acknowledge,
        boolean journal,
        DeadLetters deadLetters,
        long reachMs,
        long receiveMs,
        long delayMs,
        @Nullable Acknowledgment acknowledgment,
        Protection protection,
        boolean traced) {
    public static final long NEVER = Long.MAX_VALUE;
    public static final Terms PLAIN =
            new Terms(0, false, DeadLetters.FAILURES, NEVER, NEVER, 0, null, Protection.NONE, false);

    static final int BYTES = 29;

    private static final int ALL_ACKNOWLEDGE_BITS = 15;
    private static final int JOURNAL = 1;
    private static final int SIGNED = 2;
    private static final int ENCRYPTED = 4;
    private static final int TRACED = 8;

    /** When it goes to a dead-letter queue. */
    public enum DeadLetters {
        /** When it expires, or is refused or rejected. */
        FAILURES(0),
        /** Also when it is purged, or its queue deleted. */
        ALWAYS(1),
        NEVER(2);

        private final int code;

        DeadLetters(int code) {
            this.code = code;
        }

        static DeadLetters of(int code) {
            return switch (code) {
                case 0 -> FAILURES;
                case 1 -> ALWAYS;
                case 2 -> NEVER;
                default -> throw Decoder.garbled("unknown use of dead letters " + code);
            };
        }
    }

    public static Terms reporting(Acknowledgment acknowledgment, Protection protection) {
        return new Terms(0, false, DeadLetters.FAILURES, NEVER, NEVER, 0, acknowledgment, protection, false);
    }

    /** With no journal, and a dead letter only for a failure. */
    public Terms withUsualCopies() {
        return new Terms(
                acknowledge,
                false,
                DeadLetters.FAILURES,
                reachMs,
                receiveMs,
                delayMs,
                acknowledgment,
                protection,
                traced);
    }

    public boolean isPlain() {
        return acknowledge == 0
                && !journal
                && deadLetters == DeadLetters.FAILURES
                && reachMs == NEVER
                && receiveMs == NEVER
                && delayMs == 0
                && acknowledgment == null
                && protection == Protection.NONE
                && !traced;
    }

    /** For where it may be plain. */
    public void encodeAny(Encoder out) {
        out.putBoolean(!isPlain());
        if (!isPlain()) {
            encode(out);
        }
    }

    public static Terms decodeAny(Decoder in) {
        return in.getBoolean() ? decode(in) : PLAIN;
    }

    void encode(Encoder out) {
        out.putByte(acknowledge)
                .putByte((journal ? JOURNAL : 0)
                        | (protection.signs() ? SIGNED : 0)
                        | (protection.encrypts() ? ENCRYPTED : 0)
                        | (traced ? TRACED : 0))
                .putByte(deadLetters.code)
                .putLong(reachMs)
                .putLong(receiveMs)
                .putLong(delayMs);
        Provenance.put(acknowledgment, out);
    }

    static Terms decode(Decoder in) {
        int acknowledge = in.getByte();
        int flags = in.getByte();
        DeadLetters deadLetters = DeadLetters.of(in.getByte());
        Terms terms = new Terms(
                acknowledge,
                (flags & JOURNAL) != 0,
                deadLetters,
                in.getLong(),
                in.getLong(),
                in.getLong(),
                Provenance.getAcknowledgment(in),
                Protection.of((flags & SIGNED) != 0, (flags & ENCRYPTED) != 0),
                (flags & TRACED) != 0);
        if (flags > (JOURNAL | SIGNED | ENCRYPTED | TRACED)
                || terms.isPlain()
                || terms.acknowledge > ALL_ACKNOWLEDGE_BITS
                || !isLimit(terms.reachMs)
                || !isLimit(terms.receiveMs)
                || !isTime(terms.delayMs)) {
            throw Decoder.garbled("a message's terms are out of range");
        }
        return terms;
    }

    private static boolean isLimit(long ms) {
        return ms == NEVER || isTime(ms);
    }

    private static boolean isTime(long ms) {
        return ms >= 0 && ms <= Limits.TIMER_MS;
    }
}
