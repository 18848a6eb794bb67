package io.lanner.examples.email;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All input and output, so that no text reaches the screen unfiltered. Only {@link #notice} is for other threads. */
final class Terminal {
    /** Control characters but the tab, line separators, and the marks that reorder text. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069&&[^\\t]]");

    private final BufferedReader in;
    private final PrintStream out;

    // Guarded by this.
    private @Nullable String waitingPrompt;
    private String heldNotice = "";
    private int heldNotices;
    private boolean ended;

    Terminal(Reader in, PrintStream out) {
        this.in = new BufferedReader(in);
        this.out = out;
    }

    @SuppressWarnings("SystemConsoleNull") // Only the charset is wanted, not whether it is a terminal.
    static Terminal system() {
        Console console = System.console();
        // ASCII only says that no locale is set.
        Charset charset = console == null || console.charset().equals(US_ASCII) ? UTF_8 : console.charset();
        return new Terminal(new InputStreamReader(System.in, charset), new PrintStream(System.out, true, charset));
    }

    synchronized void say(String line) {
        out.println(plain(line));
    }

    /** The margin keeps somebody's text from passing for the program's. */
    void quote(String text) {
        text.lines().forEach(line -> say("| " + line));
    }

    /** Shown at once at the command prompt. Otherwise it waits for that, so as not to break into a mail. */
    synchronized void notice(String line) {
        if (waitingPrompt == null) {
            heldNotice = line;
            heldNotices++;
        } else {
            out.println();
            say(line);
            show(waitingPrompt);
        }
    }

    /** As {@link #ask}, and notices may appear meanwhile. */
    @Nullable
    String askCommand(String prompt) {
        synchronized (this) {
            if (heldNotices > 0) {
                say(heldNotice + (heldNotices > 1 ? " (and " + (heldNotices - 1) + " more)" : ""));
                heldNotices = 0;
            }
            if (ended) {
                return null;
            }
            waitingPrompt = prompt;
            show(prompt);
        }
        return readLine();
    }

    /** The next line, however it ends; null at the end of input. */
    @Nullable
    String ask(String prompt) {
        show(prompt);
        return readLine();
    }

    /** For when the next prompt is somebody else's. */
    synchronized void forgetNotices() {
        heldNotices = 0;
    }

    private @Nullable String readLine() {
        try {
            String line = in.readLine();
            synchronized (this) {
                waitingPrompt = null;
                if (line == null) {
                    ended = true; // A terminal reports Ctrl-D once, and would then be read again.
                    out.println();
                }
            }
            return line;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void show(String prompt) {
        out.print(plain(prompt));
        out.flush();
    }

    private static String plain(String text) {
        return UNSAFE.matcher(text).replaceAll("?");
    }
}
