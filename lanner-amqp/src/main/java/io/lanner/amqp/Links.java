package io.lanner.amqp;

import io.lanner.core.MessageQueueException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;

/** One connection's links. */
final class Links {
    /** Each may have a read waiting, and a gate has room for no more. */
    private static final int MOST = 4096;

    private final Conversation conversation;
    private final Set<Attachment> all = new LinkedHashSet<>();
    private final Set<ConsumerLink> stalled = new LinkedHashSet<>();
    private final Set<ConsumerLink> awaitingRoom = new LinkedHashSet<>();

    Links(Conversation conversation) {
        this.conversation = conversation;
    }

    void attach(Sender sender) {
        begin(new ConsumerLink(conversation, sender));
    }

    void attach(Receiver receiver) {
        begin(
                receiver.getRemoteTarget() instanceof Coordinator
                        ? new CoordinatorLink(conversation, receiver)
                        : new ProducerLink(conversation, receiver));
    }

    private void begin(Attachment link) {
        all.add(link);
        if (all.size() > MOST) {
            conversation.close(new ErrorCondition(
                    AmqpError.RESOURCE_LIMIT_EXCEEDED, "a connection is limited to " + MOST + " links"));
            return;
        }
        try {
            link.begin();
        } catch (MessageQueueException e) {
            link.fail(e);
        }
    }

    void remove(Attachment link) {
        all.remove(link);
        stalled.remove(link);
        awaitingRoom.remove(link);
    }

    /** Those of a session, or with none, all. */
    void endAll(@Nullable Session session) {
        List.copyOf(all).stream()
                .filter(link -> session == null || link.session().equals(session))
                .forEach(Attachment::end);
    }

    /** Messages have gone back to their queues, perhaps behind a selector's back. */
    void onGivenBack() {
        for (Attachment link : all) {
            if (link instanceof ConsumerLink consumer) {
                consumer.rewind();
            }
        }
    }

    void awaitRoom(ConsumerLink link) {
        awaitingRoom.add(link);
    }

    void resume() {
        take(awaitingRoom).forEach(ConsumerLink::pump);
    }

    /** It has credit, and its session has no window. */
    void awaitWindow(ConsumerLink link) {
        stalled.add(link);
    }

    /** When a window opens, protonj2 does not wake all of its session's links. Setting the capacity does. */
    void retryStalled() {
        if (!stalled.isEmpty()) {
            List<ConsumerLink> waiting = take(stalled);
            waiting.stream()
                    .map(Attachment::session)
                    .distinct()
                    .forEach(session -> session.setOutgoingCapacity(0).setOutgoingCapacity(-1));
            waiting.forEach(ConsumerLink::pump);
        }
    }

    private static List<ConsumerLink> take(Set<ConsumerLink> links) {
        List<ConsumerLink> taken = List.copyOf(links);
        links.clear();
        return taken;
    }
}
