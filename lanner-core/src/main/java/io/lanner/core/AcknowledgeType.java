package io.lanner.core;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** What a sender can ask to be told through an administration queue. The bits are MSMQ's. */
public enum AcknowledgeType {
    /** The message has reached its queue. */
    POSITIVE_ARRIVAL,
    /** It has been received, and the receive has been committed. */
    POSITIVE_RECEIVE,
    /** It will never reach its queue. */
    NEGATIVE_ARRIVAL,
    /** It reached its queue, and expired or was rejected, purged or deleted there. */
    NEGATIVE_RECEIVE;

    public static final Set<AcknowledgeType> FULL_REACH_QUEUE = Set.of(POSITIVE_ARRIVAL, NEGATIVE_ARRIVAL);

    /** Both kinds of failure. */
    public static final Set<AcknowledgeType> NOT_ACKNOWLEDGE_RECEIVE = Set.of(NEGATIVE_ARRIVAL, NEGATIVE_RECEIVE);

    /** The final outcome, whatever it is. As in MSMQ, that leaves out {@link #POSITIVE_ARRIVAL}. */
    public static final Set<AcknowledgeType> FULL_RECEIVE =
            Set.of(POSITIVE_RECEIVE, NEGATIVE_ARRIVAL, NEGATIVE_RECEIVE);

    public static final Set<AcknowledgeType> ALL = Set.of(values());

    public int bit() {
        return switch (this) {
            case POSITIVE_ARRIVAL -> 1;
            case POSITIVE_RECEIVE -> 2;
            case NEGATIVE_ARRIVAL -> 4;
            case NEGATIVE_RECEIVE -> 8;
        };
    }

    /** Those whose bits are set. */
    public static Set<AcknowledgeType> of(int bits) {
        Set<AcknowledgeType> types = EnumSet.allOf(AcknowledgeType.class);
        types.removeIf(type -> (bits & type.bit()) == 0);
        return Collections.unmodifiableSet(types);
    }
}
