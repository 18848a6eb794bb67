package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.gateway.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * What a commit has sent.
 *
 * @param duplicate whether its idempotency key had been used. Then it has sent nothing, and the only id is the first of that time
 */
record Sent(List<MessageId> ids, boolean duplicate) {
    static final Sent NOTHING = new Sent(List.of(), false);

    /** Adds the messages to the work, under the key if there is one. If that throws, the work has been aborted. */
    static List<MessageId> stage(Work work, List<Draft> drafts, @Nullable IdempotencyKey key) {
        try {
            List<MessageId> ids = new ArrayList<>(drafts.size());
            for (Draft draft : drafts) {
                ids.add(work.send(draft.path(), draft.message(), draft.body()));
            }
            if (key != null && !drafts.isEmpty()) {
                key.guard(work, drafts.get(0).path(), ids.get(0));
            }
            return ids;
        } catch (RuntimeException e) {
            work.abort();
            throw e;
        }
    }

    static CompletableFuture<Sent> commit(Work work, List<MessageId> ids) {
        return work.commit().thenApply(receipt -> {
            if (receipt.behind()) {
                throw new Problem(
                        409,
                        ErrorCode.POSITION_MISMATCH,
                        "the queue has not seen the number before that Idempotency-Sequence; nothing was done, so start a new key at 1");
            }
            MessageId earlier = receipt.earlier();
            return earlier == null ? new Sent(ids, false) : new Sent(List.of(earlier), true);
        });
    }

    void writeOne(JsonGenerator json) {
        json.writeStringProperty("id", ids.get(0).toString());
        if (duplicate) {
            json.writeBooleanProperty("duplicate", true);
        }
    }

    void writeAll(JsonGenerator json) throws IOException {
        Json.strings("ids", ids).writeTo(json);
        json.writeBooleanProperty("duplicate", duplicate);
    }
}
