package io.lanner.http;

import io.lanner.Message;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.gateway.Gate;
import io.lanner.gateway.Upload;
import io.lanner.gateway.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One message on its way in. A small body is gathered, and a large one is streamed to the store. */
final class Posting {
    private record Large(Gate gate, Upload upload) {}

    private final GatePool pool;
    private final Exchange exchange;
    private final Intake intake;
    private final String path;
    private final Message message;
    private final @Nullable IdempotencyKey key;
    private @Nullable Large large;

    Posting(Exchange exchange, String path, Message message) {
        this.pool = exchange.pool();
        this.exchange = exchange;
        this.intake = new Intake(exchange);
        this.path = path;
        this.message = message;
        this.key = IdempotencyKey.of(exchange);
    }

    void start() {
        long declared = Intake.declaredBytes(exchange.request);
        Limits.checkBody(declared);
        if (declared > Limits.INLINE_BODY_BYTES) {
            becomeLarge(() -> intake.start(this::onPiece, this::onEnd));
        } else {
            intake.start(this::onPiece, this::onEnd);
        }
    }

    /** Asks first, to spare a gigabyte's journey to a queue that is not there. */
    private void becomeLarge(Runnable ifWelcome) {
        Gate gate = pool.forLargeUpload(exchange);
        Upload upload = gate.upload();
        upload.prepareFor(path, message.isEncrypted());
        exchange.atEnd(delivered -> upload.discard());
        large = new Large(gate, upload);
        intake.pause();
        upload.write(intake.takeGathered());
        exchange.releaseAll();
        exchange.after(gate.call(new EnterpriseRequest.CheckDestination(path, false), Reply.Done.class), done -> {
            ifWelcome.run();
            intake.resume();
        });
    }

    private void onPiece(Bytes piece) {
        if (large == null) {
            intake.gather(piece);
            if (intake.gathered().length() > Limits.INLINE_BODY_BYTES) {
                becomeLarge(() -> {});
            }
            return;
        }
        large.upload().write(piece);
        if (large.gate().isCongested()) {
            intake.pause();
            large.gate().whenClear(intake::resume);
        }
    }

    private void onEnd() {
        if (large != null) {
            Work work = large.gate().beginBatch();
            MessageId id = work.send(path, message, large.upload());
            if (key != null) {
                key.guard(work, path, id);
            }
            commit(work, List.of(id));
            return;
        }
        Gate gate = pool.sending.gate();
        exchange.whenClear(gate, () -> {
            Work work = gate.beginBatch();
            commit(work, Sent.stage(work, List.of(new Draft(path, message, intake.takeGathered())), key));
        });
    }

    private void commit(Work work, List<MessageId> ids) {
        exchange.after(Sent.commit(work, ids), sent -> exchange.answer(SendApi.statusOf(message, key), sent::writeOne));
    }
}
