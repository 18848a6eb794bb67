package io.lanner.amqp;

import io.lanner.Message;
import io.lanner.amqp.message.Dissector;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.gateway.Upload;
import io.lanner.gateway.Work;
import org.jspecify.annotations.Nullable;

/** One message on its way in. A refusal waits for its last frame, since only then can it be answered. */
final class Arrival {
    private static final int FRAMING_BYTES = 3 * Limits.PROPERTY_BYTES;

    private final Conversation conversation;
    private final Dissector dissector;
    private String path;
    private Bytes onlyPiece = Bytes.EMPTY;
    private @Nullable Upload upload;
    private @Nullable MessageQueueException refusal;
    private boolean reserved;

    /** Without a path it goes where it says itself. */
    Arrival(Conversation conversation, String path, int format) {
        this.path = path;
        this.conversation = conversation;
        this.dissector = new Dissector(conversation.codec, this::onPayload);
        if (format != 0) {
            refusal = new MessageQueueException(
                    ErrorCode.PROTOCOL_ERROR, "only the standard message format, 0, is known");
        }
    }

    void write(Bytes bytes, boolean last) {
        try {
            if (refusal == null) {
                if (!last && !reserved) {
                    conversation.gates.reserve(FRAMING_BYTES);
                    reserved = true;
                    startUpload();
                }
                dissector.write(bytes);
            }
        } catch (MessageQueueException e) {
            refusal = e;
            discard();
        }
    }

    void addTo(Work work) {
        try {
            if (refusal != null) {
                throw refusal;
            }
            Message message = dissector.finish();
            String destination = destination();
            if (upload == null) {
                work.send(destination, message, onlyPiece);
            } else {
                work.send(destination, message, upload);
            }
        } finally {
            discard();
        }
    }

    void discard() {
        if (upload != null) {
            upload.discard();
        }
        if (reserved) {
            reserved = false;
            conversation.gates.release(FRAMING_BYTES);
        }
    }

    private String destination() {
        path = path.isEmpty() ? ownAddress() : path;
        return path;
    }

    private String ownAddress() {
        return Address.parse(dissector
                        .to()
                        .orElseThrow(() -> new MessageQueueException(
                                ErrorCode.INSUFFICIENT_PROPERTIES, "neither the link nor the message has an address")))
                .toString();
    }

    private void onPayload(Bytes piece) {
        if (upload == null && onlyPiece.length() == 0) {
            onlyPiece = piece;
        } else {
            Upload started = startUpload();
            started.prepareFor(destination(), dissector.asksForEncryption());
            started.write(piece);
        }
    }

    private Upload startUpload() {
        if (upload == null) {
            upload = conversation.gate().upload();
            upload.write(onlyPiece);
        }
        return upload;
    }
}
