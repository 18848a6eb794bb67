package io.lanner.server;

import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Starts the queue manager of a server. */
public final class Server {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration PAUSE = Duration.ofMillis(25);

    private Server() {}

    /** Waits a little for a short command that has the directory open, and not at all for another server. */
    public static Host start(Path dataDirectory, EmbeddedOptions options) {
        long startNs = System.nanoTime();
        while (true) {
            try {
                return Host.start(dataDirectory, options);
            } catch (MessageQueueException e) {
                if (e.code() != ErrorCode.DATA_DIRECTORY_LOCKED
                        || System.nanoTime() - startNs > PATIENCE.toNanos()
                        || isServed(dataDirectory)) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private static boolean isServed(Path dataDirectory) {
        try {
            QueueManager.connect(dataDirectory).close();
            return true;
        } catch (MessageQueueException noAnswer) {
            return false;
        }
    }
}
