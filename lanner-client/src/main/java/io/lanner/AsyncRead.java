package io.lanner;

import io.lanner.client.Call;
import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Request;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A peek or receive that holds no thread while it waits. Whoever ends it from outside races with the message that may be
 * on its way, and exactly one wins: either the message goes back unseen, or the attempt to end it returns false.
 */
final class AsyncRead<T> extends CompletableFuture<T> {
    private final QueueReader reader;
    private final Request.Read request;
    private final int origin;
    private final Executor completions;
    private final Function<Optional<Message>, T> result;
    private final Object guard = new Object();
    private @Nullable Call call;
    private boolean delivering;
    private boolean unwanted;

    AsyncRead(
            QueueReader reader,
            Request.Read request,
            int origin,
            Executor completions,
            Function<Optional<Message>, T> result) {
        this.reader = reader;
        this.request = request;
        this.origin = origin;
        this.completions = completions;
        this.result = result;
    }

    CompletableFuture<T> begin() {
        synchronized (guard) {
            if (unwanted) {
                throw new MessageQueueException(ErrorCode.OPERATION_CANCELED, "the read was cancelled");
            }
            delivering = false;
            call = reader.session.startRead(request, origin, answered -> completions.execute(() -> finish(answered)));
        }
        return this;
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
        return withdraw() && super.cancel(mayInterrupt);
    }

    @Override
    public boolean complete(T value) {
        return withdraw() && super.complete(value);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return withdraw() && super.completeExceptionally(failure);
    }

    private boolean withdraw() {
        synchronized (guard) {
            unwanted = true;
            if (!delivering) {
                reader.session.cancelRead(Objects.requireNonNull(call));
            }
            return !delivering;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is this one.
    private void finish(Call answered) {
        boolean wanted;
        synchronized (guard) {
            wanted = !unwanted;
            delivering = wanted;
        }
        try {
            List<Message> messages = wanted ? take(answered.reading()) : null;
            if (messages != null) {
                super.complete(result.apply(messages.stream().findFirst()));
            } else if (wanted) {
                begin();
            } else if (request.mode().locks()) {
                reader.abandon(answered);
            }
        } catch (RuntimeException | Error e) {
            super.completeExceptionally(e);
        }
    }

    /** Null if the message went to another reader before all of it was here. */
    private @Nullable List<Message> take(Session.Reading reading) {
        if (request.mode().locks()) {
            return reader.accept(reading, null, Function.identity());
        }
        List<Message.Arrival> found = QueueReader.arrivals(reading, null);
        Message message = found.isEmpty() ? null : reader.fetchIfStillThere(found.get(0));
        return message != null ? List.of(message) : found.isEmpty() ? List.of() : null;
    }
}
