package io.lanner.cli;

/** One way to use a queue. */
interface Client extends AutoCloseable {
    /** Returns once the server has taken it. */
    void send(String queue, Letter letter) throws Exception;

    /** Waits for the next message, and removes it. */
    Letter receive(String queue) throws Exception;

    /** Waits for the next message, and makes it a dead letter. */
    Letter reject(String queue) throws Exception;

    @Override
    default void close() {}
}
