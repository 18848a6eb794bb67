package io.lanner.cli.send;

import io.lanner.core.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a stream at each line feed. Nothing is decoded or dropped, so a carriage return stays in its line. */
final class LineSplitter {
    private static final int BLOCK_BYTES = 256 << 10;

    /** Bounds the objects that a block of very short lines turns into. */
    private static final int MOST_LINES = 4096;

    private static final long ONES = 0x0101010101010101L;

    private final InputStream in;
    private byte[] block = new byte[BLOCK_BYTES];
    private int lineStart;
    private int scanned;
    private int filled;
    private Line.@Nullable InFile longLine;
    private boolean ended;

    LineSplitter(InputStream in) {
        this.in = in;
    }

    /** Waits for one line, and returns it with those that came in the same read. Empty at the end. */
    List<Line> next() throws IOException {
        List<Line> lines = new ArrayList<>();
        while (lines.isEmpty() && !ended) {
            if (scanned < filled || read()) {
                scan(lines);
            } else {
                ended = true;
                if (lineStart < filled || longLine != null) {
                    lines.add(cut(filled));
                }
            }
        }
        return lines;
    }

    private void scan(List<Line> lines) throws IOException {
        while (scanned < filled && lines.size() < MOST_LINES) {
            scanned = lineFeed(block, scanned, filled);
            if (scanned < filled) {
                lines.add(cut(scanned));
                lineStart = ++scanned;
            }
        }
    }

    /** Passes over eight bytes at a time, as every byte of the input comes through here. */
    private static int lineFeed(byte[] bytes, int from, int to) {
        ByteBuffer words = ByteBuffer.wrap(bytes);
        int i = from;
        while (i + Long.BYTES <= to && !hasZeroByte(words.getLong(i) ^ ('\n' * ONES))) {
            i += Long.BYTES;
        }
        for (; i < to; i++) {
            if (bytes[i] == '\n') {
                return i;
            }
        }
        return to;
    }

    private static boolean hasZeroByte(long word) {
        return ((word - ONES) & ~word & (ONES << 7)) != 0;
    }

    private Line cut(int end) throws IOException {
        Line.InFile spooled = longLine;
        if (spooled == null) {
            return new Line.InBlock(block, lineStart, end - lineStart);
        }
        spooled.append(block, lineStart, end - lineStart);
        longLine = null;
        return spooled;
    }

    private boolean read() throws IOException {
        if (filled == block.length) {
            startBlock();
        }
        int count = in.read(block, filled, block.length - filled);
        filled += Math.max(count, 0);
        return count >= 0;
    }

    /** Earlier lines still point into the full block, so the unfinished one moves to a new block, or to a file. */
    private void startBlock() throws IOException {
        int unfinished = filled - lineStart;
        if (longLine == null && unfinished > Limits.INLINE_BODY_BYTES) {
            longLine = new Line.InFile();
        }
        if (longLine != null) {
            longLine.append(block, lineStart, unfinished);
            unfinished = 0;
        }
        byte[] next = new byte[unfinished + BLOCK_BYTES];
        System.arraycopy(block, lineStart, next, 0, unfinished);
        block = next;
        lineStart = 0;
        scanned = unfinished;
        filled = unfinished;
    }
}
