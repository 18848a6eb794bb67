package io.lanner.cli.log;

import io.lanner.server.ServerOptions;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * While open, takes all that this process logs. Records wait until {@link #openFiles}, since only the process that has
 * locked a data directory may write in it. Thread-safe.
 */
public final class ServerLog extends Handler implements AutoCloseable {
    private static final int MOST_WAITING = 1000;

    private final Logger root = Logger.getLogger("");
    private final LineFormat format = new LineFormat();
    private final ServerOptions.Logs limits;
    private final PrintStream err;
    private final List<LogRecord> waiting = new ArrayList<>();
    private @Nullable LogFiles files;

    private ServerLog(ServerOptions.Logs limits, PrintStream err) {
        this.limits = limits;
        this.err = err;
    }

    public static ServerLog open(ServerOptions.Logs limits, PrintStream err) {
        ServerLog log = new ServerLog(limits, err);
        // Drops the JDK's console handler before it is made, which is slow. An operator's own configuration stays.
        if (System.getProperty("java.util.logging.config.file") == null) {
            LogManager.getLogManager().reset();
        }
        log.root.addHandler(log);
        return log;
    }

    public synchronized void openFiles(Path dataDirectory) {
        if (files == null && limits.files() > 0) {
            files = new LogFiles(
                    dataDirectory.resolve("logs"), limits, warning -> show(new LogRecord(Level.WARNING, warning)));
            waiting.forEach(files::write);
            waiting.clear();
        }
    }

    public void info(String text) {
        publish(new LogRecord(Level.INFO, text));
    }

    public void warning(String text) {
        publish(new LogRecord(Level.WARNING, text));
    }

    /** For the files alone: the command's own error goes to standard error. */
    public synchronized void failure(String text, @Nullable Throwable trace) {
        LogRecord record = new LogRecord(Level.SEVERE, text);
        record.setThrown(trace);
        keep(record);
    }

    @Override
    public synchronized void publish(LogRecord record) {
        keep(record);
        if (limits.files() == 0 || record.getLevel().intValue() >= Level.WARNING.intValue()) {
            show(record);
        }
    }

    private void keep(LogRecord record) {
        if (files != null) {
            files.write(record);
        } else if (limits.files() > 0 && waiting.size() < MOST_WAITING) {
            waiting.add(record);
        }
    }

    private void show(LogRecord record) {
        err.print(format.format(record));
        flush();
    }

    @Override
    public void flush() {
        err.flush();
    }

    @Override
    public synchronized void close() {
        root.removeHandler(this);
        if (files != null) {
            files.close();
            files = null;
        }
    }
}
