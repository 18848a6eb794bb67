package io.lanner.msmq.model;

import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Slot;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a packet or an envelope says.
 *
 * @param id its GUID is the sending queue manager's
 * @param transactional null unless it is
 */
public record MsmqMessage(
        MessageId id,
        Times times,
        Handling handling,
        Queues queues,
        Content content,
        @Nullable Transactional transactional) {

    /** Of a packet, with all its headers. */
    public static final int MOST_BYTES = 4 << 20;

    public static final int FORMAT_NAME_CHARS = 1024;
    public static final MessageId NO_ID = new MessageId(new UUID(0, 0), 0);

    /** Seconds: since 1970 for the first, and from that for the others. */
    public record Times(long sent, long toReachQueue, long toBeReceived) {
        public static final long UNLIMITED = 0xFFFF_FFFFL;

        public static Times unlimitedFrom(long sentMs) {
            return new Times(sentMs / 1000, UNLIMITED, UNLIMITED);
        }
    }

    /** With the bits of {@link io.lanner.core.AcknowledgeType}. */
    public record Handling(int priority, boolean recoverable, boolean journal, boolean deadLetter, int acknowledge) {}

    /** Format names, or empty. */
    public record Queues(String destination, String administration, String response) {}

    public record Content(
            String label,
            int messageClass,
            MessageId correlation,
            int bodyType,
            int appSpecific,
            int hashAlgorithm,
            Bytes extension,
            Bytes body) {
        public static final int NORMAL = 0;
        public static final int ORDER_ACKNOWLEDGMENT = 0xFF;

        /** That of an order acknowledgment, or of a final one. */
        public static Content ordering(int messageClass, Bytes body) {
            return new Content("QM Ordering Ack", messageClass, NO_ID, 0, 0, 0, Bytes.EMPTY, body);
        }
    }

    /** The transaction's number has 20 bits, and is 0 where it is not told. */
    public record Transactional(Slot slot, int transaction, boolean wantsFinalAcknowledgment) {
        public static final int NUMBERS = 1 << 20;
    }

    /** One that a queue manager sends by itself about a sequence. */
    public static MsmqMessage ordering(MessageId id, long sentMs, boolean recoverable, Queues queues, Content content) {
        return new MsmqMessage(
                id, Times.unlimitedFrom(sentMs), new Handling(0, recoverable, false, false, 0), queues, content, null);
    }
}
