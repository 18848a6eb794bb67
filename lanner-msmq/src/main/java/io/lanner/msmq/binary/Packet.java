package io.lanner.msmq.binary;

import io.lanner.core.wire.Bytes;
import io.lanner.msmq.model.MsmqMessage;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What travels in a session. */
sealed interface Packet {
    int HEAD_BYTES = 16;
    int VERSION = 0x10;
    int SIGNATURE = 0x524F494C;

    /** This and the next are flags of the base header. */
    int INTERNAL = 1 << 3;

    int HAS_SESSION_HEADER = 1 << 4;

    /**
     * Opens a session, and is the answer too.
     *
     * @param server zero in a request for a direct name
     * @param system says whether no ping was sent, and what kind of Windows it is
     */
    record Establish(UUID client, UUID server, long stamp, int system, boolean refused) implements Packet {
        static final int TYPE = 2;
        static final int BYTES = 572;
        static final int REFUSED = 1 << 4;
        static final int WITHOUT_PING = 1 << 8;
        static final int SERVER = 0x0210;
    }

    record Parameters(long recoverableAckMs, long ackMs, int window) implements Packet {
        static final int TYPE = 3;
    }

    /**
     * A session header, alone or behind a message. Its counts have 16 bits.
     *
     * @param stored bit k says that the recoverable message {@code firstStored + k} is on disk
     */
    record SessionAck(int received, int firstStored, int stored, int sent, int sentRecoverable, int window)
            implements Packet {
        static final int TYPE = 1;
        static final int BYTES = 16;
    }

    /**
     * A user message, which order and final acknowledgments are too.
     *
     * @param manager the queue manager that it is for; zero with a direct name
     * @param security that header as it stands, or empty. Nothing in it can be checked here
     * @param privacy 0 unless the body is encrypted
     */
    record User(
            MsmqMessage message,
            UUID manager,
            Bytes security,
            int privacy,
            int cipher,
            @Nullable SessionAck ack) implements Packet {
        /** These are flags of the user header. */
        static final int RECOVERABLE = 1 << 5;

        static final int DEAD_LETTER = 1 << 8;
        static final int JOURNAL = 1 << 9;
        static final int HAS_SECURITY = 1 << 19;
        static final int HAS_TRANSACTION = 1 << 20;
        static final int HAS_PROPERTIES = 1 << 21;
        static final int HAS_CONNECTOR_TYPE = 1 << 22;

        /** Where the three queues' codes lie among them. */
        static final int DESTINATION_SHIFT = 10;

        static final int ADMINISTRATION_SHIFT = 13;
        static final int RESPONSE_SHIFT = 16;

        /** These are flags of the transaction header. */
        static final int HAS_CONNECTOR = 1;

        static final int FINAL_ACK = 2;
        static final int FIRST = 4;
        static final int LAST = 8;
        static final int TRANSACTION_SHIFT = 4;

        static User of(MsmqMessage message, UUID manager) {
            return new User(message, manager, Bytes.EMPTY, 0, 0, null);
        }
    }
}
