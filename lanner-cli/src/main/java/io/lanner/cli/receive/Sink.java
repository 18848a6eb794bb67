package io.lanner.cli.receive;

import io.lanner.Message;
import java.util.List;

/** Where messages go. They may leave their queue once {@link #accept} has returned. */
interface Sink {
    /** The most messages that it can take as one step. */
    int batchLimit();

    void accept(List<Message> messages);
}
