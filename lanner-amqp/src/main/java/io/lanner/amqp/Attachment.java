package io.lanner.amqp;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.TemporaryQueue;
import io.lanner.core.address.Address;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.engine.Link;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;

/** A link that a client has attached, from then until it ends. */
abstract class Attachment {
    final Conversation conversation;
    private final Link<?> link;
    private @Nullable String temporaryQueue;
    private boolean ended;

    Attachment(Conversation conversation, Link<?> link) {
        this.conversation = conversation;
        this.link = link;
        link.closeHandler(closed -> conversation.guarded(() -> close(null)));
        link.detachHandler(detached -> conversation.guarded(() -> close(null)));
        link.setSenderSettleMode(link.getRemoteSenderSettleMode());
    }

    /** Checks what the client asks for, and answers its attach. */
    abstract void begin();

    /** Gives up what it holds. It writes nothing to the client. */
    abstract void release();

    final Session session() {
        return link.getSession();
    }

    final boolean hasEnded() {
        return ended;
    }

    /** A failure closes the link. */
    final <T> void then(CompletableFuture<T> future, Consumer<T> onResult) {
        conversation.then(
                future,
                result -> {
                    if (!ended) {
                        onResult.accept(result);
                    }
                },
                this::fail);
    }

    /** Makes one that goes with the link, and gives its address. */
    final void makeTemporaryQueue(Consumer<String> onMade) {
        temporaryQueue = TemporaryQueue.newPath();
        then(TemporaryQueues.create(conversation.gate(), temporaryQueue), onMade);
    }

    final void fail(MessageQueueException cause) {
        close(Conditions.of(cause));
    }

    final void close(@Nullable ErrorCondition why) {
        if (ended) {
            return;
        }
        end();
        link.open(); // A refusal is an attach with no terminus, and then a detach.
        link.setCondition(why);
        if (link.isRemotelyDetached()) {
            link.detach();
        } else {
            link.close();
        }
    }

    final void end() {
        if (!ended) {
            ended = true;
            conversation.links.remove(this);
            release();
            if (temporaryQueue != null) {
                TemporaryQueues.delete(conversation.gate(), temporaryQueue);
            }
        }
    }

    static String queueAt(@Nullable String address, Symbol @Nullable [] capabilities) {
        if (capabilities != null
                && Stream.of(capabilities)
                        .anyMatch(capability -> capability.toString().endsWith("topic"))) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    "Lanner has no topics; use a queue, or a list of queues");
        }
        return address == null ? "" : Address.parse(address).toString();
    }
}
