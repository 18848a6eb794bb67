package io.lanner.engine.foreign;

import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * A message on its way to MSMQ.
 *
 * @param lookupId in its outgoing queue
 * @param id what it goes by there, since MSMQ has one GUID for a whole machine
 * @param expiresMs when its time to be received ends, or 0
 * @param slot null unless it is transactional
 */
public record Departure(
        long lookupId,
        MessageId id,
        Envelope message,
        Bytes body,
        long expiresMs,
        @Nullable Slot slot) {}
