package io.lanner.cli.log;

import io.lanner.cli.shell.Table;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.jspecify.annotations.Nullable;

/** One line a record, and an indented one for each line of a stack trace. No text can start a line of its own. */
final class LineFormat extends Formatter {
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    /** They bound how far one record takes a file past its size. */
    private static final int LINE_CHARS = 2000;

    private static final int TRACE_CHARS = 16_000;

    @Override
    public String format(LogRecord record) {
        StringBuilder text = new StringBuilder()
                .append(TIME.format(record.getInstant()))
                .append(' ')
                .append(
                        Level.SEVERE.equals(record.getLevel())
                                ? "ERROR"
                                : record.getLevel().getName())
                .append(' ')
                .append(line(formatMessage(record)));
        if (record.getThrown() != null) {
            // Each call is one of the trace's own lines, whatever an exception's message has in it.
            record.getThrown().printStackTrace(new PrintWriter(Writer.nullWriter()) {
                @Override
                public void println(@Nullable Object traced) {
                    if (text.length() < TRACE_CHARS) {
                        text.append('\t').append(line(String.valueOf(traced).strip()));
                    }
                }
            });
        }
        return text.toString();
    }

    private static String line(@Nullable String text) {
        String shown = Table.printable(String.valueOf(text));
        return (shown.length() > LINE_CHARS ? shown.substring(0, LINE_CHARS) + "..." : shown) + "\n";
    }
}
