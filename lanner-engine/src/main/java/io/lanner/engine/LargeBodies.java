package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.engine.state.Item;
import io.lanner.store.BodyWriter;
import io.lanner.store.Store;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Streams large bodies between connections and their files, a bounded number of parts at a time. */
final class LargeBodies {
    private static final int PARTS_PER_CONNECTION = 8;
    private static final int PARTS = 32;

    private final Store store;
    private final Admission admission;
    private final Outboxes outboxes;
    private int partsInFlight;

    LargeBodies(Store store, Admission admission, Outboxes outboxes) {
        this.store = store;
        this.admission = admission;
        this.outboxes = outboxes;
    }

    /** Whether the connection's next request has to wait for the disk. */
    boolean holdsUp(Connection connection) {
        return connection.finishingUpload
                || connection.partsInFlight >= (partsInFlight < PARTS ? PARTS_PER_CONNECTION : 1);
    }

    /** Has an upload encrypted as it comes. If that cannot be, none of it is kept. */
    void seal(Connection connection, long handle, Supplier<Seals.@Nullable Sealer> sealer) {
        if (connection.staging.uploads.containsKey(handle)) {
            throw Decoder.garbled("a large body is to be encrypted after it has begun");
        }
        Staging.Upload upload = uploadFor(connection.staging, handle);
        try {
            upload.sealer = sealer.get();
        } catch (MessageQueueException e) {
            discard(connection.staging, upload);
            upload.refusal = e;
        }
    }

    /** What has encrypted the upload; null if nothing has. Throws if it was refused. */
    static Seals.@Nullable Sealer sealerOf(Connection connection, long handle) {
        Staging.Upload upload = connection.staging.uploads.get(handle);
        if (upload == null || upload.refusal != null) {
            throw upload == null ? lost() : Objects.requireNonNull(upload.refusal);
        }
        return upload.sealer;
    }

    private static MessageQueueException lost() {
        return new MessageQueueException(
                ErrorCode.TRANSACTION_ABORTED, "the connection was lost during a large body; send it again");
    }

    void write(Connection connection, Request.Upload request) {
        Staging.Upload upload = uploadFor(connection.staging, request.upload());
        checkPart(connection.staging, upload, request);
        BodyWriter writer = upload.writer;
        if (writer == null) {
            return;
        }
        try {
            Limits.checkBody(upload.bytes + request.part().length());
            admission.stage(connection.staging, 0, request.part().length());
        } catch (MessageQueueException e) {
            discard(connection.staging, upload);
            upload.refusal = e;
            return;
        }
        upload.bytes += request.part().length();
        count(connection, 1);
        boolean last = request.last();
        connection.finishingUpload = last;
        writer.append(upload.sealer == null ? request.part() : upload.sealer.encrypt(request.part()), last, () -> {
            count(connection, -1);
            connection.finishingUpload &= !last;
        });
    }

    private Staging.Upload uploadFor(Staging staging, long handle) {
        Staging.Upload upload = staging.uploads.get(handle);
        if (upload == null) {
            if (staging.uploads.size() >= Caps.STAGED_PER_CONNECTION) {
                throw Caps.reached(Caps.STAGED_PER_CONNECTION, "uncommitted large bodies", "commit sooner");
            }
            upload = new Staging.Upload();
            staging.uploads.put(handle, upload);
            if (++staging.unfinishedUploads > Caps.UNFINISHED_UPLOADS_PER_CONNECTION) {
                upload.refusal = Caps.reached(
                        Caps.UNFINISHED_UPLOADS_PER_CONNECTION, "large bodies under way", "send fewer at once");
            } else {
                upload.writer = store.newBody();
            }
        }
        return upload;
    }

    private static void checkPart(Staging staging, Staging.Upload upload, Request.Upload request) {
        int length = request.part().length();
        if (upload.finished
                || length > Protocol.BODY_PART_BYTES
                || (length < Protocol.BODY_PART_BYTES && !request.last())) {
            throw Decoder.garbled("a large body's part has the wrong length, or follows its last");
        }
        if (request.last()) {
            upload.finished = true;
            staging.unfinishedUploads--;
        }
    }

    /** Hands a finished body to the send that names it, or throws why it cannot be sent. */
    BodyWriter take(Connection connection, long handle, int length) {
        Staging.Upload upload = connection.staging.uploads.get(handle);
        BodyWriter writer = upload == null ? null : upload.writer;
        if (upload != null && writer != null && upload.finished && upload.bytes == length && !writer.ranOutOfSpace()) {
            connection.staging.uploads.remove(handle);
            admission.unstage(connection.staging, 0, upload.bytes);
            return writer;
        }
        if (upload != null && upload.refusal != null) {
            throw upload.refusal;
        }
        throw writer != null && writer.ranOutOfSpace() ? admission.diskFull() : lost();
    }

    void cancel(Connection connection, long handle) {
        Staging.Upload upload = connection.staging.uploads.remove(handle);
        if (upload != null) {
            connection.staging.unfinishedUploads -= upload.finished ? 0 : 1;
            discard(connection.staging, upload);
        }
    }

    void cancelAll(Connection connection) {
        List.copyOf(connection.staging.uploads.keySet()).forEach(handle -> cancel(connection, handle));
    }

    void read(Connection connection, long number, @Nullable Queue queue, Request.ReadBody request) {
        Item item = queue == null ? null : queue.find(request.lookupId());
        Reply gone =
                new Reply.Failed(ErrorCode.MESSAGE_NOT_FOUND, "the message left its queue while it was being read");
        if (item == null) {
            outboxes.reply(connection, number, gone, Outboxes.NOW);
            return;
        }
        if (!store.records().hasBodyFile(item.record())
                || request.part() < 0
                || (long) request.part() * Protocol.BODY_PART_BYTES >= item.size()) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "the message has no such part");
        }
        count(connection, 1);
        Consumer<Reply> answer = reply -> {
            count(connection, -1);
            outboxes.reply(connection, number, reply, Outboxes.NOW);
        };
        store.records()
                .fetchBodyPart(
                        item.record(),
                        request.part(),
                        part -> answer.accept(
                                part.<Reply>map(Reply.BodyPart::new).orElse(gone)),
                        damage -> answer.accept(Reply.Failed.of(damage.toError())));
    }

    private void discard(Staging staging, Staging.Upload upload) {
        if (upload.writer != null) {
            upload.writer.discard();
            upload.writer = null;
            admission.unstage(staging, 0, upload.bytes);
        }
    }

    /** Counts parts that are on their way to or from the disk. */
    void count(Connection connection, int parts) {
        connection.partsInFlight += parts;
        partsInFlight += parts;
    }
}
