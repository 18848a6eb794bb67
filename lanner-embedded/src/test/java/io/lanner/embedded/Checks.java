package io.lanner.embedded;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.MessageQueueException.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;

/** The assertions and sample data that most tests share. */
final class Checks {
    /** Only a failing test waits this long. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private Checks() {}

    /** Asserts a refusal that changed nothing and is explained in one line. */
    static MessageQueueException assertFails(ErrorCode code, ThrowingCallable call) {
        return assertFails(code, Outcome.NOT_DONE, call);
    }

    static MessageQueueException assertFails(ErrorCode code, Outcome outcome, ThrowingCallable call) {
        MessageQueueException failure = catchThrowableOfType(MessageQueueException.class, call);
        assertThat(failure).as("a failure with %s", code).isNotNull();
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        assertThat(failure.outcome()).as(failure.getMessage()).isEqualTo(outcome);
        assertThat(failure.getMessage()).isNotBlank().hasLineCount(1);
        return failure;
    }

    static void eventually(Callable<Boolean> condition) {
        Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(PATIENCE)
                .until(condition);
    }

    /** Receives all that is there, as text. */
    static List<String> drain(MessageQueue queue) {
        List<String> bodies = new ArrayList<>();
        while (true) {
            if (!bodies.addAll(texts(queue.receiveBatch(1000, ZERO)))) {
                return bodies;
            }
        }
    }

    static List<String> texts(List<Message> messages) {
        return messages.stream().map(Message::bodyText).toList();
    }

    /** "0", "1" and so on. */
    static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    /** The same bytes for the same size. */
    static byte[] randomBytes(int size) {
        byte[] bytes = new byte[size];
        new SplittableRandom(size).nextBytes(bytes);
        return bytes;
    }
}
