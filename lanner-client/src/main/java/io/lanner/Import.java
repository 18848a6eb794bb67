package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts the messages of an exported file in a queue, in order. Immutable. The queue remembers for at least seven days how far a file has
 * come, so after any failure or crash it can be run again, and adds only what is missing.
 *
 * <p>A line with an id comes back as it was, which takes an administrator of the queue's own machine. Any other is sent afresh.
 */
public final class Import {
    /** How many messages it has added, and how many it has passed over because an earlier run had added them. */
    public record Result(long imported, long earlier) {}

    private final MessageQueue queue;
    private final boolean asNew;
    private final boolean again;

    Import(MessageQueue queue) {
        this(queue, false, false);
    }

    private Import(MessageQueue queue, boolean asNew, boolean again) {
        this.queue = queue;
        this.asNew = asNew;
        this.again = again;
    }

    /** Sends every line afresh: under a new id and this user's name, with its timers restarted. That takes only the right to send. */
    public Import asNew() {
        return new Import(queue, true, again);
    }

    /** Forgets what earlier runs have imported of the file. */
    public Import again() {
        return new Import(queue, asNew, true);
    }

    /**
     * Returns when all are on disk. A broken line ends it, with its number, after those before it have been imported. The stream is left open.
     *
     * @param progress hears the size of each body
     */
    public Result from(InputStream in, LongConsumer progress) throws IOException {
        queue.manager.alone();
        try (LineReader lines = new LineReader(in)) {
            Line first = lines.next();
            if (first == null) {
                queue.checkDestination();
                return new Result(0, 0);
            }
            // The first message names the file, so that mending a later line does not make it another.
            String key = "import " + Long.toHexString(first.fingerprint());
            ProducerPosition known = queue.position(key);
            Line next = again ? first : skip(first, lines, known);
            try (ImportRun run = new ImportRun(queue, key, known, again, asNew)) {
                return new Result(run.importAll(next, lines, progress), again ? 0 : known.count());
            }
        }
    }

    /** Returns the first line that has yet to be imported. */
    private @Nullable Line skip(Line first, LineReader lines, ProducerPosition known) throws IOException {
        Line line = first;
        ProducerPosition passed = ProducerPosition.START;
        for (; line != null && passed.count() < known.count(); line = lines.next()) {
            passed = ImportRun.after(passed, line);
            line.body.release();
        }
        if (!passed.equals(known)) {
            throw new MessageQueueException(
                    ErrorCode.POSITION_MISMATCH,
                    queue.path() + " has taken " + known.count()
                            + " messages from a file that begins like this one and then differs; to import all of this one as well, add --again");
        }
        return line;
    }
}
