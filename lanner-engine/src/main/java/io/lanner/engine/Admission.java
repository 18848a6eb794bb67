package io.lanner.engine;

import static io.lanner.core.ByteSizes.format;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.engine.access.Usage;
import io.lanner.store.Store;

/** Says whether there is room for more. Each refusal names the limit, the use and the remedy. */
final class Admission {
    private final Store store;
    private final Messages messages;
    private final long machineQuota;
    private long stagedBytes;
    private int stagedOperations;

    Admission(Context context, Messages messages) {
        this.store = context.store();
        this.messages = messages;
        this.machineQuota = context.settings().quota();
    }

    static void checkQueue(Queue queue, long moreBytes) {
        long quota = queue.definition().settings().quota();
        if (moreBytes > 0 && moreBytes > quota - queue.bytes() - queue.promisedBytes) {
            throw new MessageQueueException(
                    ErrorCode.QUEUE_QUOTA_EXCEEDED,
                    queue.path() + " holds " + format(queue.bytes() + queue.promisedBytes) + " of its quota of "
                            + format(quota)
                            + " and cannot take " + format(moreBytes)
                            + " more; receive some, or raise it with: lanner queue set --quota");
        }
    }

    void checkMachine(long moreBytes) {
        long used = messages.bytes() + stagedBytes;
        if (moreBytes > 0 && moreBytes > machineQuota - used) {
            throw new MessageQueueException(
                    ErrorCode.MACHINE_QUOTA_EXCEEDED,
                    "the queue manager holds " + format(used) + " of its quota of " + format(machineQuota)
                            + " and cannot take " + format(moreBytes)
                            + " more; receive some, or raise it with: lanner serve --quota");
        }
    }

    void checkDisk() {
        if (store.isFull()) {
            throw diskFull();
        }
    }

    MessageQueueException diskFull() {
        return new MessageQueueException(
                ErrorCode.DISK_FULL,
                "the disk of " + store.location() + " has " + format(store.freeBytes()) + " free and sends need "
                        + format(store.neededFreeBytes()) + "; free some space, or receive or purge messages");
    }

    /** Counts something uncommitted, if there is room for it. */
    void stage(Staging staging, int operations, long bytes) {
        if (staging.operations + operations > Caps.STAGED_OPERATIONS_PER_CONNECTION) {
            throw Caps.reached(
                    Caps.STAGED_OPERATIONS_PER_CONNECTION, "uncommitted operations on a connection", "commit sooner");
        }
        if (stagedOperations + operations > Caps.STAGED_OPERATIONS) {
            throw Caps.reached(Caps.STAGED_OPERATIONS, "uncommitted operations in all", "commit sooner, or try later");
        }
        if (staging.bytes + bytes > Caps.STAGED_BYTES_PER_CONNECTION) {
            throw Caps.reached(Caps.STAGED_BYTES_PER_CONNECTION, "uncommitted bytes on a connection", "commit sooner");
        }
        if (bytes > 0) {
            checkMachine(bytes);
            checkDisk();
        }
        staging.usage.take(Usage.Of.UNCOMMITTED_OPERATIONS, operations);
        count(staging, operations, bytes);
    }

    /** Whether {@link #stage} would take that many bytes for that queue. */
    void checkRoom(Queue queue, long bytes) {
        checkQueue(queue, bytes);
        checkMachine(bytes);
        checkDisk();
    }

    void unstage(Staging staging, int operations, long bytes) {
        if (operations != 0) {
            staging.usage.add(Usage.Of.UNCOMMITTED_OPERATIONS, -operations);
        }
        count(staging, -operations, -bytes);
    }

    private void count(Staging staging, int operations, long bytes) {
        staging.operations += operations;
        staging.bytes += bytes;
        stagedOperations += operations;
        stagedBytes += bytes;
    }
}
