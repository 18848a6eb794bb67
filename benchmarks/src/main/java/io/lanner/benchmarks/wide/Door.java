package io.lanner.benchmarks.wide;

import java.time.Duration;
import java.util.function.Consumer;

/** One interface, used as a program that wants to be quick would use it. Each call returns when its work is durable. */
interface Door {
    /** The header that {@link #moveMarked} goes by. */
    String MARK = "region";

    String MARKED = "north";

    /** What AMQP lacks. */
    interface WithAdministration extends Door {
        void moveAll(String from, String to) throws Exception;

        void purge(String queue) throws Exception;

        int countQueues() throws Exception;
    }

    /** How often to repeat a single call. */
    default int calls() {
        return 200;
    }

    void sendOne(String queue, byte[] body) throws Exception;

    /** The delay may be zero. */
    void sendAll(String queue, Texts texts, int count, Duration delay) throws Exception;

    void sendTogether(String queue, Texts texts, int count) throws Exception;

    void browse(String queue, Consumer<byte[]> reader) throws Exception;

    void receiveAll(String queue, int count, Consumer<byte[]> reader) throws Exception;

    byte[] receiveByCorrelationId(String queue, String correlationId) throws Exception;

    /** Each in a transaction of its own. */
    void relay(String from, String to, int count) throws Exception;

    void moveMarked(String from, String to, int count) throws Exception;

    void createAndDelete() throws Exception;

    /** Off the clock, before any of the sends of many. */
    default void prepare(Texts texts, int count) throws Exception {}
}
