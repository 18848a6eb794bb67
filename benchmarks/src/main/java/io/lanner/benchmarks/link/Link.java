package io.lanner.benchmarks.link;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** One connection with one session, used by one thread. A body may be reused as soon as its send returns. */
public interface Link extends AutoCloseable {
    /** A message that is due and does not come for this long counts as lost. */
    long LOST_AFTER_MS = 30_000;

    enum Mode {
        /** Receives, and sends that are not durable. */
        PLAIN,
        CONFIRMED,
        TRANSACTED,
        /** In JTA transactions, as their only resource. */
        ONE_PHASE,
        /** In JTA transactions, beside a second resource. */
        TWO_PHASE
    }

    /** Hears what became of a send, on any thread. */
    interface Confirmation {
        void onConfirmed();

        void onFailed(Throwable cause);
    }

    /** Makes the queue if need be. Comes before any send to it. */
    void prepareToSend(String queue) throws Exception;

    /** Makes the queue if need be, and starts the client's prefetch if it has one. Comes before any receive. */
    void prepareToReceive(String queue) throws Exception;

    /** Sends a durable message and returns once the broker has confirmed it. */
    void sendSync(String queue, byte[] body) throws Exception;

    /** Sends a durable message without waiting. */
    void sendAsync(String queue, byte[] body, Confirmation confirmation) throws Exception;

    /** Sends a message that is not durable, without waiting. */
    void sendExpress(String queue, byte[] body) throws Exception;

    void sendInTransaction(String queue, byte[] body) throws Exception;

    /** Hands over up to {@code max} bodies and says how many: 0 after the timeout. Acknowledges lazily, or by commit. */
    int receive(String queue, int max, long timeoutMs, Consumer<byte[]> reader) throws Exception;

    void commit() throws Exception;

    /** Moves that many messages, each in a transaction of its own, with the client's usual prefetch. */
    default void relay(String from, String to, int count, UnaryOperator<byte[]> change) throws Exception {
        relayByCalls(from, to, count, change);
    }

    /** The same with a receive, a send and a commit for each. */
    default void relayByCalls(String from, String to, int count, UnaryOperator<byte[]> change) throws Exception {
        for (int i = 0; i < count; i++) {
            sendInTransaction(to, change.apply(receiveDue(from)));
            commit();
        }
    }

    /** Receives a message that has to be there. */
    default byte[] receiveDue(String queue) throws Exception {
        List<byte[]> taken = new ArrayList<>(1);
        if (receive(queue, 1, LOST_AFTER_MS, taken::add) == 0) {
            throw new IllegalStateException("a message in " + queue + " was lost");
        }
        return taken.get(0);
    }
}
