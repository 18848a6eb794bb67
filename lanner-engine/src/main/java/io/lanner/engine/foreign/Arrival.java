package io.lanner.engine.foreign;

import io.lanner.core.DeadLetter;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A message from MSMQ.
 *
 * @param source the listed machine that it came from
 * @param destination an address of this machine's, or of another member's
 * @param message its time to be received runs from now. For a final acknowledgment, it has a {@link ReturnSlip}
 * @param identity the same for a repeat and for nothing else; null where repeats cannot be known
 * @param stream null unless it is transactional
 * @param refusal what the transport has against it, if anything
 * @param canWait whether its sender can be told to try again if its queue is full
 * @param isWanted false once an earlier one of its connection has had to wait, so that it does not overtake that
 */
public record Arrival(
        String source,
        String destination,
        Envelope message,
        Bytes body,
        @Nullable String identity,
        @Nullable Stream stream,
        @Nullable DeadLetter refusal,
        boolean canWait,
        BooleanSupplier isWanted) {

    /**
     * Where a transactional message stands.
     *
     * @param id stands for its sender and its destination together
     * @param starts whether it may begin its sequence
     * @param receiptsTo where receipts go from now on, or empty
     */
    public record Stream(UUID id, Slot slot, boolean starts, String receiptsTo) {}
}
