package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;

/** What keeps careless or stuck clients from exhausting the queue manager's memory. */
final class Caps {
    static final int QUEUES = 100_000;

    /** Past this, only an administrator creates a queue, or sends to a new destination. */
    static final int USERS_QUEUES = 90_000;

    static final int CONNECTIONS = 16_384;

    /** Those of them that users leave free. */
    static final int ADMINISTRATORS_CONNECTIONS = 256;

    /** Connections that have not yet shown a credential. Past this the oldest is dropped. */
    static final int STRANGERS = 1024;

    /** Sessions whose client has vanished. Past this the oldest is forgotten. */
    static final int ABSENT_SESSIONS = 16_384;

    static final int WAITING_READS_PER_CONNECTION = 4096;
    static final int LOCKS_PER_CONNECTION = Limits.TRANSACTION_OPERATIONS;
    static final int LOCKS = 2 * LOCKS_PER_CONNECTION;

    /** A connection may hold this many whatever the others hold, so that hoarders cannot stop it. */
    static final int ASSURED_LOCKS = 16;

    /** Transactions too large for one frame, and large bodies, that are not yet committed. */
    static final int STAGED_PER_CONNECTION = 1024;

    static final int UNFINISHED_UPLOADS_PER_CONNECTION = 64;
    static final int STAGED_OPERATIONS_PER_CONNECTION = Limits.TRANSACTION_OPERATIONS;
    static final int STAGED_OPERATIONS = 3 * STAGED_OPERATIONS_PER_CONNECTION;
    static final long STAGED_BYTES_PER_CONNECTION = 16L << 30;

    /** Refusals that a client has not confirmed seeing. A client that keeps to its window stays under it. */
    static final int UNSEEN_OUTCOMES = 4 * Limits.PENDING_CALLS;

    /** A connection with this much unsent gets no more messages. */
    static final long UNSENT_BYTES_FOR_DELIVERY = 2 << 20;

    /** With this much, its requests are no longer read. */
    static final long UNSENT_BYTES_FOR_INPUT = 8 << 20;

    /** With this much unsent in all, only connections that have nothing unsent get messages. */
    static final long UNSENT_BYTES = 32 << 20;

    /** Members of an enterprise, removed ones included. */
    static final int MEMBERS = 200_000;

    /** Those that one controller remembers. */
    static final int INVITATIONS = 16_384;

    /** Each has a signature to check. */
    static final int MEMBERS_PER_REMINDER = 64;

    static final int PUBLIC_QUEUES = 1_000_000;

    static final int ROUTERS = 4096;

    /** As in MSMQ. */
    static final int HOPS = 15;

    /** Streams that one machine has open to this one. */
    static final int STREAMS_PER_LINK = 65_536;

    /** Pairs of an MSMQ machine and a queue for which an address for SRMP's receipts is kept. */
    static final int FOREIGN_STREAMS = 65_536;

    /** Runs of refused messages that a stream's sender has not confirmed. Past this the stream waits. */
    static final int REFUSALS_PER_STREAM = 256;

    /** Messages from other machines' queues that are received and not yet committed. */
    static final int BORROWED = 10_000;

    /** Past this many different notes, a client's reasons are no longer kept. */
    static final int NOTES = 10_000;

    /** Past this in all notes together, an import adds no new one. */
    static final int NOTE_CHARS = 8 << 20;

    static final int PREPARED_TRANSACTIONS = 10_000;
    static final int PREPARED_OPERATIONS = Limits.TRANSACTION_OPERATIONS;

    /** Triggers, and the places of those that peek. */
    static final int ENTRIES = 4096;

    static final int ENTRY_BYTES = 16 << 10;

    static final int REMOTE_CALLS_PER_CONNECTION = 64;
    static final int REMOTE_CLAIMS_PER_CONNECTION = 1024;

    private Caps() {}

    static MessageQueueException reached(long limit, String ofWhat, String cure) {
        return new MessageQueueException(
                ErrorCode.INSUFFICIENT_RESOURCES, "the limit of " + limit + " " + ofWhat + " is reached; " + cure);
    }
}
