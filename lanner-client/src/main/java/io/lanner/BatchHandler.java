package io.lanner;

import java.util.List;

/** The work that a {@link Listener} does for several messages in one transaction. */
@FunctionalInterface
public interface BatchHandler {
    /** Returning commits them all. After a throw each is tried again alone, so that one bad message takes no others with it. */
    void handle(List<Message> messages, Transaction transaction) throws Exception;
}
