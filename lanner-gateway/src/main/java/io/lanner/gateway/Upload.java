package io.lanner.gateway;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Request;
import org.jspecify.annotations.Nullable;

/** A body on its way in. Up to 1 MiB it gathers here, and past that it is streamed to the store. Send it or discard it. */
public final class Upload {
    private final Gate gate;
    private Encoder gathered = new Encoder(0);
    private long handle;
    private long length;
    private @Nullable String sealedFor;

    Upload(Gate gate) {
        this.gate = gate;
    }

    /** Call it before the first write, so that none of a body that is to be encrypted reaches the disk in the clear. */
    public void prepareFor(String path, boolean encrypted) {
        sealedFor = encrypted
                ? Limits.checkLength(path, Limits.PROPERTY_BYTES, "the address", ErrorCode.ILLEGAL_QUEUE_PATH_NAME)
                : null;
    }

    /** Copies the bytes. If that is refused, the upload is discarded. */
    public void write(Bytes bytes) {
        try {
            Limits.checkBody(length + bytes.length());
            gate.gates.reserve(bytes.length());
        } catch (MessageQueueException e) {
            discard();
            throw e;
        }
        length += bytes.length();
        gathered.putRaw(bytes);
        if (length > Limits.INLINE_BODY_BYTES && gathered.length() > Protocol.BODY_PART_BYTES) {
            sendWholeParts();
        }
    }

    /** Keeps some back, since the last part has to say that it is. */
    private void sendWholeParts() {
        if (handle == 0) {
            handle = gate.newHandle();
            if (sealedFor != null) {
                gate.tell(new Request.SealUpload(handle, sealedFor));
            }
        }
        Bytes all = gathered.bytes();
        Decoder parts = new Decoder(all);
        int left = all.length();
        for (; left > Protocol.BODY_PART_BYTES; left -= Protocol.BODY_PART_BYTES) {
            gate.tell(new Request.Upload(handle, parts.getRaw(Protocol.BODY_PART_BYTES), false));
        }
        gathered = new Encoder(Protocol.BODY_PART_BYTES + left).putRaw(parts.getRaw(left));
        gate.gates.release(all.length() - left);
    }

    /** Does nothing to one that has been sent. */
    public void discard() {
        if (handle != 0) {
            gate.tell(new Request.CancelUpload(handle));
        }
        forget();
    }

    Operation.Send finish(String path, Message message, MessageId id, int transaction) {
        if (handle != 0) {
            gate.tell(new Request.Upload(handle, gathered.bytes(), true));
        }
        Operation.Send send = GatewayAccess.encode(
                path,
                message,
                id,
                gate.caller.sender(),
                transaction,
                handle == 0 ? gathered.bytes() : Bytes.EMPTY,
                handle,
                (int) length);
        forget();
        return send;
    }

    private void forget() {
        gate.gates.release(gathered.length());
        gathered = new Encoder(0);
        handle = 0;
        length = 0;
    }
}
