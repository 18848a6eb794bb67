package io.lanner.cluster;

import io.lanner.cluster.Frame.Kind;
import io.lanner.engine.link.Consensus.Clerk;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.InvalidProtocolBufferException;

/** Serves the calls that the engine's links bring, on a thread of its own. */
final class Requests {
    /** Each member waits for its answer, and after that only pings, so few of these are large. */
    private static final int WAITING = 64;

    private final Answers answers;
    private final Clerk clerk;
    private final Halt halt;
    private final ExecutorService thread = Threads.serial("lanner-council-requests", WAITING);

    Requests(Answers answers, Clerk clerk, Halt halt) {
        this.answers = answers;
        this.clerk = clerk;
        this.halt = halt;
    }

    void serve(UUID member, Frame request) {
        try {
            thread.execute(() -> answer(member, request));
        } catch (RejectedExecutionException fullOrStopped) {
            // As if it had been lost on the way.
        }
    }

    private void answer(UUID member, Frame request) {
        if (halt.isSet()) {
            return;
        }
        Frame answer;
        try {
            answer = new Frame(Kind.REPLY, request.call(), answers.reply(member, request.kind(), request.body()));
        } catch (InvalidProtocolBufferException garbled) {
            return;
        } catch (IOException | RuntimeException e) {
            answer = new Frame(Kind.REFUSAL, request.call(), ByteString.EMPTY);
        }
        clerk.send(member, answer.encode());
    }

    void close() {
        Threads.finish(thread);
    }
}
