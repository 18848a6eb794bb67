package io.lanner.examples;

import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Shows warnings without their stack traces, which would bury the story: the examples fail on purpose. */
final class OneLineLog extends Formatter {
    private OneLineLog() {}

    static void install() {
        Logger root = Logger.getLogger("");
        root.setLevel(Level.WARNING);
        for (Handler handler : root.getHandlers()) {
            handler.setFormatter(new OneLineLog());
        }
    }

    @Override
    public String format(LogRecord entry) {
        Throwable cause = entry.getThrown();
        return "  (log) " + formatMessage(entry) + (cause == null ? "" : ": " + cause) + System.lineSeparator();
    }
}
