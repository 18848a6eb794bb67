package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;

/** Keeps a queue for one reader, as MSMQ's exclusive receive does. Others may still send and peek. */
final class Claims {
    private Claims() {}

    /** Lets a receive through, and takes up its claim if it has one. */
    static void admit(Connection connection, Queue queue, long claim) {
        Readers readers = queue.readers;
        if (readers.claim == claim && (claim == 0 || connection.equals(readers.claimant))) {
            return;
        }
        if (claim != 0 && claim == readers.closedClaim) {
            throw closed();
        }
        if (readers.claimant != null) {
            throw new MessageQueueException(
                    ErrorCode.SHARING_VIOLATION,
                    "another reader has " + queue.path() + " to itself; wait until it lets go");
        }
        if (readers.all().stream().anyMatch(waiter -> waiter.read.mode().locks())
                || queue.locks.values().stream().anyMatch(lock -> !lock.owner().equals(connection))) {
            throw new MessageQueueException(
                    ErrorCode.SHARING_VIOLATION,
                    "another reader is receiving from " + queue.path() + "; stop it first");
        }
        readers.claimant = connection;
        readers.claimer = connection.caller;
        readers.claim = claim;
        connection.claimedQueues.add(queue);
    }

    static MessageQueueException closed() {
        return new MessageQueueException(ErrorCode.OPERATION_CANCELED, "the exclusive receive was closed");
    }

    /** Says whether the connection had that claim. */
    static boolean release(Connection connection, Queue queue, long claim) {
        if (queue.readers.claim != claim || !connection.claimedQueues.remove(queue)) {
            return false;
        }
        queue.readers.claimant = null;
        queue.readers.claim = 0;
        return true;
    }
}
