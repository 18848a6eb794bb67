package io.lanner.replicas;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Gathers the errors that replicas log. One that has come to differ from its leader mends itself, and says so only there. */
final class Complaints extends Handler implements AutoCloseable {
    final List<String> errors = new CopyOnWriteArrayList<>();

    private final Logger logger = Logger.getLogger("io.lanner.cluster.Replica");

    Complaints() {
        logger.setUseParentHandlers(false);
        logger.addHandler(this);
    }

    @Override
    public void publish(LogRecord record) {
        if (record.getLevel().equals(Level.SEVERE)) {
            errors.add(record.getMessage());
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
    }
}
