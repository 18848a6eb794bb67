package io.lanner.cli.shell;

import io.lanner.core.ByteSizes;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;

/** A line on standard error that follows long work, if that is a terminal. Closing erases it. */
public final class Progress implements AutoCloseable {
    private static final long INTERVAL_NS = 250_000_000;

    private final PrintStream err;
    private final boolean visible;
    private final String verb;
    private long drawnNs = System.nanoTime();
    private int width;
    private long messages;
    private long bytes;

    private Progress(PrintStream err, boolean visible, String verb) {
        this.err = err;
        this.visible = visible;
        this.verb = verb;
    }

    /** For work on standard input. Hidden while that is being typed. */
    public static Progress ofInput(Shell shell, String verb) {
        return new Progress(shell.err(), shell.errIsTerminal() && !shell.inIsTerminal(), verb);
    }

    /** For work that prints. Hidden where it would be mixed with the output. */
    public static Progress ofOutput(Shell shell, String verb) {
        return new Progress(shell.err(), shell.errIsTerminal() && !shell.outIsTerminal(), verb);
    }

    public static Progress of(Shell shell, String verb) {
        return new Progress(shell.err(), shell.errIsTerminal(), verb);
    }

    /** Such as {@code 1 message} or {@code 2 messages}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public void add(long moreMessages, long moreBytes) {
        messages += moreMessages;
        bytes += moreBytes;
        if (visible && System.nanoTime() - drawnNs >= INTERVAL_NS) {
            drawnNs = System.nanoTime();
            draw(verb + " " + (messages == 0 ? "" : count(messages, "message") + ", ") + ByteSizes.format(bytes));
        }
    }

    /** The same stream, counting what is read from it. */
    public InputStream watch(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = in.read(target, offset, length);
                add(0, Math.max(count, 0));
                return count;
            }
        };
    }

    private void draw(String text) {
        err.print("\r" + text + " ".repeat(Math.max(0, width - text.length())) + "\r");
        err.flush();
        width = text.length();
    }

    @Override
    public void close() {
        if (width > 0) {
            draw("");
        }
    }
}
