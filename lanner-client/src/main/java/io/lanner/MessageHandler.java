package io.lanner;

/** The work that a {@link Listener} does for each message. */
@FunctionalInterface
public interface MessageHandler {
    /** Returning commits the receive and all else done in {@code transaction}; throwing aborts it for a retry. */
    void handle(Message message, Transaction transaction) throws Exception;
}
