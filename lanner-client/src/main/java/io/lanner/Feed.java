package io.lanner;

import io.lanner.core.address.Address;
import io.lanner.core.wire.Disposal;
import java.util.List;
import java.util.stream.Stream;

/** Where one of a listener's threads gets its messages. After a failure it gives the same one again. */
interface Feed {
    String POISON = "poison";

    /** Waits for some, until an interrupt. Empty means only that there are none this time. */
    List<Message> next(OpenTransaction transaction);

    /** Commits, unless the handler has. With {@code more}, {@link #next} will follow. */
    void succeed(OpenTransaction transaction, boolean more);

    /** False where a message that always fails has to be tried for ever. */
    boolean canSetAside();

    /** Ends the transaction, and gives the message no more. Says what became of it, for the log. */
    String setAside(Message message, String reason, OpenTransaction transaction);

    default void close() {}

    static boolean hasPoisonSubqueue(MessageQueue queue) {
        return !isSystemQueue(queue.path()) && !Address.fold(queue.path()).endsWith(";" + POISON);
    }

    static boolean isSubqueue(String path) {
        return !isSystemQueue(path) && path.contains(";");
    }

    private static boolean isSystemQueue(String path) {
        return Address.parse(path) instanceof Address.SystemQueue
                || Stream.of("/journal$", ";journal", ";deadletter", ";deadxact")
                        .anyMatch(Address.fold(path)::endsWith);
    }

    static String moveToPoison(Message message, String reason, OpenTransaction transaction) {
        transaction.dispose(message.arrival(), new Disposal(Disposal.Kind.MOVE, POISON, reason));
        transaction.commit();
        return "was moved to ;" + POISON;
    }
}
