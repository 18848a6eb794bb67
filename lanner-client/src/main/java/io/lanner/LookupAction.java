package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;

/** Which message a lookup id stands for. All but {@link #CURRENT} pass over locked messages. */
public enum LookupAction {
    /** The one that has it. */
    CURRENT,
    /** The one after it in queue order. The id's own message need not be there any more. */
    NEXT,
    PREVIOUS,
    /** The head of the queue. The id has to be 0, as for {@link #LAST}. */
    FIRST,
    LAST;

    Selector select(long lookupId) {
        if (lookupId < 0 || lookupId >= LookupIds.BEYOND || ((this == FIRST || this == LAST) && lookupId != 0)) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    lookupId + " is no lookup id for " + this + "; FIRST and LAST take 0, and the others a message's");
        }
        return switch (this) {
            case CURRENT -> new Selector.At(lookupId);
            case NEXT -> new Selector.From(lookupId + 1);
            case PREVIOUS -> new Selector.UpTo(Math.max(0, lookupId - 1));
            case FIRST -> Selector.FRONT;
            case LAST -> new Selector.UpTo(LookupIds.BEYOND);
        };
    }
}
