package io.lanner;

import io.lanner.client.Keys;
import io.lanner.client.Session;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Terms;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ways of sending to one queue. */
final class QueueWriter {
    private final QueueManager manager;
    private final String path;
    final @Nullable Formatter formatter;
    final @Nullable Consumer<MessageBuilder> defaults;

    QueueWriter(
            QueueManager manager,
            String path,
            @Nullable Formatter formatter,
            @Nullable Consumer<MessageBuilder> defaults) {
        this.manager = manager;
        this.path = path;
        this.formatter = formatter;
        this.defaults = defaults;
    }

    MessageId send(Object message, Transaction transaction) {
        OpenTransaction open = manager.join(transaction);
        Message built = toMessage(message);
        if (open != null) {
            return open.send(path, built);
        }
        Outbound.Ready ready = manager.outbound.ready(path, built, 0);
        manager.session.call(commit(ready), built.isExpress(), Reply.Done.class);
        return ready.id();
    }

    CompletableFuture<MessageId> sendAsync(Object message) {
        manager.alone();
        Message built = toMessage(message);
        Outbound.Ready ready = manager.outbound.ready(path, built, 0);
        CompletableFuture<MessageId> future = new CompletableFuture<>();
        manager.session.submit(
                commit(ready), ready.send().message().length(), built.isExpress(), Session.NO_ORIGIN, call -> {
                    try {
                        call.result(Reply.Done.class);
                        future.complete(ready.id());
                    } catch (MessageQueueException e) {
                        future.completeExceptionally(e);
                    }
                });
        return future;
    }

    MessageId sendOnce(String idempotencyKey, Object message) {
        manager.alone();
        Keys.ofMessage(idempotencyKey); // Fails before a large body is sent.
        Outbound.Ready ready = manager.outbound.ready(path, toMessage(message), 0);
        Request.Commit commit = new Request.Commit(List.of(Keys.once(path, idempotencyKey, ready.id()), ready.send()));
        if (manager.session.call(commit, Reply.class) instanceof Reply.Marked earlier) {
            return Keys.idIn(earlier.mark());
        }
        return ready.id();
    }

    MessageBuilder builderOf(Object messageOrBody) {
        if (messageOrBody instanceof Message message) {
            return message.toBuilder();
        }
        MessageBuilder builder = Message.builder();
        if (formatter != null) {
            builder.formatter(formatter);
        }
        if (defaults != null) {
            defaults.accept(builder);
        }
        return builder.body(messageOrBody);
    }

    private Message toMessage(Object messageOrBody) {
        if (messageOrBody instanceof Message message) {
            return message;
        }
        if (messageOrBody instanceof byte[] bytes && formatter == null && defaults == null) {
            // Every send encodes it before returning, so it needs no copy.
            return new Message(
                    new Body.InMemory(Bytes.of(bytes)),
                    Bytes.EMPTY,
                    Message.DEFAULT_PRIORITY,
                    false,
                    Terms.PLAIN,
                    null,
                    null);
        }
        return builderOf(messageOrBody).build();
    }

    private static Request.Commit commit(Outbound.Ready ready) {
        return new Request.Commit(List.of(ready.send()));
    }
}
