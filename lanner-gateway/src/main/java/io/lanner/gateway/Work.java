package io.lanner.gateway;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.client.Keys;
import io.lanner.client.Operations;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A gate's transaction. A call that throws has added nothing. Paths are as {@link io.lanner.core.address.Address#parse} takes them, and are checked at the commit. */
public final class Work {
    /**
     * How a commit ended.
     *
     * @param earlier if its idempotency key had been used, so that it did nothing: the id that was given then
     * @param behind whether it did nothing because its key has not come as far as its sequence number says
     */
    public record Receipt(@Nullable MessageId earlier, boolean behind) {}

    private static final Receipt DONE = new Receipt(null, false);

    private final Gate gate;
    private final Operations operations;
    private final boolean staysOpen;
    private int countedBytes;
    private long sequence;

    Work(Gate gate, boolean together) {
        this.gate = gate;
        this.staysOpen = together;
        this.operations = new Operations(gate.newHandle(), together);
    }

    /** The message's own body is ignored. */
    public MessageId send(String path, Message message, Bytes body) {
        if (body.length() > Limits.INLINE_BODY_BYTES) {
            Upload upload = gate.upload();
            try {
                upload.prepareFor(path, message.isEncrypted());
                upload.write(body);
                return send(path, message, upload);
            } finally {
                upload.discard();
            }
        }
        makeRoom(1, path);
        MessageId id = gate.ids.next();
        operations.add(GatewayAccess.encode(
                path, message, id, gate.caller.sender(), operations.number(), body, 0, body.length()));
        countGathered();
        return id;
    }

    public MessageId send(String path, Message message, Upload body) {
        return send(path, message, body, null);
    }

    /** Under the id that its sender has chosen, if it has. */
    public MessageId send(String path, Message message, Upload body, @Nullable MessageId chosen) {
        makeRoom(1, path);
        MessageId id = chosen == null ? gate.ids.next() : chosen;
        operations.add(body.finish(path, message, id, operations.number()));
        countGathered();
        return id;
    }

    /** Makes the commit do nothing if that queue has seen the key, as {@link io.lanner.MessageQueue#sendOnce} does. */
    public void onlyOnce(String path, String key, MessageId id) {
        onlyOnce(path, key, 1, id);
    }

    /** The same for a key that numbers its uses from 1. */
    public void onlyOnce(String path, String key, long sequence, MessageId id) {
        makeRoom(1, path);
        operations.add(Keys.once(path, key, sequence, id));
        this.sequence = sequence;
    }

    /** Ends it, doing nothing, and tells whether a key has come that far. It is a commit, so that its answer is durable. */
    public CompletableFuture<Receipt> recall(String path, String key, long sequence) {
        long nowhere = Long.MAX_VALUE;
        makeRoom(1, path);
        operations.add(new Operation.Advance(path, Keys.ofMessage(key), nowhere, Mark.UNUSED));
        this.sequence = sequence;
        return commit();
    }

    /** Takes over a message that the same gate holds. */
    public void remove(Found held) {
        makeRoom(1, "");
        operations.add(held.removal());
    }

    /** The same, and the commit makes it a dead letter or moves it to a subqueue. */
    public void remove(Found held, Disposal disposal) {
        makeRoom(2, "");
        operations.add(held.removal());
        operations.add(new Operation.Dispose(held.queue(), held.lookupId(), disposal));
    }

    /** Completes when it is on disk. If it is refused, it has been aborted. */
    public CompletableFuture<Receipt> commit() {
        end();
        return gate.call(
                operations.commit(),
                Reply.class,
                reply -> reply instanceof Reply.Marked earlier ? skippedAt(earlier.mark()) : DONE);
    }

    private Receipt skippedAt(Mark mark) {
        return new Receipt(Keys.idIn(mark), mark.position() < sequence);
    }

    /** In place of the commit. It is then kept on disk until a {@link Request.Decide}. */
    public CompletableFuture<Reply.Done> prepare(String xid) {
        end();
        return gate.call(new Request.Prepare(xid, operations.commit()), Reply.Done.class);
    }

    public void abort() {
        end();
        Request.Abort abort = operations.abort(true, true, gate::tell);
        if (abort != null) {
            gate.submit(abort, reply -> {});
        }
    }

    private void end() {
        count(0);
        if (staysOpen) {
            gate.onTransactionEnded();
        }
    }

    private void countGathered() {
        if (staysOpen && !count(operations.gatheredBytes())) {
            gate.tell(operations.stage());
            count(0);
        }
    }

    private boolean count(int bytes) {
        int more = bytes - countedBytes;
        countedBytes = bytes;
        return more == 0 || gate.gather(more);
    }

    /** A path that burst a frame would end the gate. */
    private void makeRoom(int more, String path) {
        Limits.checkLength(path, Limits.PROPERTY_BYTES, "the address", ErrorCode.ILLEGAL_QUEUE_PATH_NAME);
        operations.makeRoom(more, gate::tell);
    }
}
