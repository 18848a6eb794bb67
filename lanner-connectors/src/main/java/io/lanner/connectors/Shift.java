package io.lanner.connectors;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.gateway.connector.Connector;
import java.time.Duration;

/** A connector as its server runs it. Any thread may call it. */
public interface Shift {
    /** The header that names the connector by which a message came in. */
    String HEADER = "connector";

    Connector connector();

    /** As the owner. */
    QueueManager manager();

    /** Empty for none. */
    String password();

    /** Says why it makes no headway, or with an empty text, that it does. */
    void report(String problem);

    /** Waits that long, and returns false as soon as it is to stop. */
    boolean pause(Duration time) throws InterruptedException;

    default MessageQueue queue() {
        return manager().queue(connector().queue());
    }
}
