package io.lanner.amqp.message;

import io.lanner.core.MessageQueueException;
import java.util.ArrayDeque;

/**
 * Follows encoded values as they pass, and refuses one that two decoders could read differently: some go by a list's size, and
 * some by its count. It also refuses a descriptor with parts of its own, which AMQP reserves and protonj2 follows without limit.
 */
final class Shape {
    private static final int DESCRIBED = 0x00;
    private static final int FIRST_WITH_CONTENT = 0x50;
    private static final int FIRST_VARIABLE = 0xA0;
    private static final int FIRST_COMPOUND = 0xC0;
    private static final int FIRST_ARRAY = 0xE0;

    /** Well past the codec's own limit. */
    private static final int DEPTH = 256;

    private enum Expecting {
        FORMAT,
        SIZE,
        COUNT,
        CONTENT,
        NOTHING
    }

    /** A list, map or array that has begun. */
    private static final class Level {
        final long end;
        final boolean isArray;
        long left;

        /** An array's elements share one. */
        int format = DESCRIBED;

        Level(long end, boolean isArray) {
            this.end = end;
            this.isArray = isArray;
        }
    }

    private final ArrayDeque<Level> levels = new ArrayDeque<>();
    private Expecting expecting = Expecting.NOTHING;
    private boolean inDescriptor;
    private int format;
    private long position;

    /** Of the size, count or content that is passing. */
    private long bytesLeft;

    private long number;

    boolean isBetweenValues() {
        return expecting == Expecting.NOTHING;
    }

    /** Takes bytes up to the end of one outermost value, and returns the index after them. */
    int take(byte[] bytes, int from, int to) {
        int at = from;
        expecting = isBetweenValues() ? Expecting.FORMAT : expecting;
        while (at < to && !isBetweenValues()) {
            int count = expecting == Expecting.CONTENT ? (int) Math.min(bytesLeft, to - at) : 1;
            position += count;
            if (expecting == Expecting.FORMAT) {
                onFormat(bytes[at] & 0xFF);
            } else {
                number = (number << Byte.SIZE) | (bytes[at] & 0xFF);
                bytesLeft -= count;
                if (bytesLeft == 0) {
                    onField();
                }
            }
            at += count;
        }
        return at;
    }

    private void onFormat(int code) {
        Level level = levels.peek();
        if (inDescriptor && (code == DESCRIBED || code >= FIRST_COMPOUND)) {
            throw Codec.malformed("a descriptor is not a simple value");
        } else if (code == DESCRIBED) {
            inDescriptor = true;
        } else if (!inDescriptor && level != null && level.isArray) {
            level.format = code;
            advance();
        } else {
            begin(code);
        }
    }

    private void begin(int code) {
        format = code;
        expect(code < FIRST_VARIABLE ? Expecting.CONTENT : Expecting.SIZE, SectionHead.widthOf(code));
    }

    private void expect(Expecting field, long bytes) {
        checkFits(bytes);
        expecting = field;
        bytesLeft = bytes;
        number = 0;
        if (bytes == 0) {
            onField();
        }
    }

    private void onField() {
        if (expecting == Expecting.SIZE && format < FIRST_COMPOUND) {
            expect(Expecting.CONTENT, number);
        } else if (expecting == Expecting.SIZE) {
            checkFits(number);
            if (levels.size() == DEPTH) {
                throw Codec.malformed("it nests too deep");
            }
            levels.push(new Level(position + number, format >= FIRST_ARRAY));
            expect(Expecting.COUNT, SectionHead.widthOf(format));
        } else if (inDescriptor) {
            inDescriptor = false;
            expecting = Expecting.FORMAT;
        } else {
            if (expecting == Expecting.COUNT) {
                levels.element().left = number;
            }
            advance();
        }
    }

    /** To the next element, out of whatever has had its last. */
    private void advance() {
        for (Level level; (level = levels.peek()) != null; levels.pop()) {
            boolean lacksFormat = level.isArray && level.format == DESCRIBED;
            if (lacksFormat && position < level.end) {
                expecting = Expecting.FORMAT;
                return;
            }
            if (level.left > 0 && (!level.isArray || lacksFormat || level.format >= FIRST_WITH_CONTENT)) {
                checkFits(1);
                level.left--;
                expecting = Expecting.FORMAT;
                if (level.isArray) {
                    begin(level.format);
                }
                return;
            }
            if (position != level.end) {
                throw disagreement();
            }
        }
        expecting = Expecting.NOTHING;
    }

    private void checkFits(long bytes) {
        if (!levels.isEmpty() && position + bytes > levels.element().end) {
            throw disagreement();
        }
    }

    private static MessageQueueException disagreement() {
        return Codec.malformed("a list's size and its count disagree");
    }
}
