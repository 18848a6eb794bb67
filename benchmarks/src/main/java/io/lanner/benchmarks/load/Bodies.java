package io.lanner.benchmarks.load;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/**
 * Makes numbered bodies and recognises them. Immutable.
 *
 * <pre>
 * | sender: 4 | sequence: 4 | stamp: 8 | fixed noise, up to the size that the sequence calls for |
 * </pre>
 */
public final class Bodies {
    private static final int SENDER = 0;
    private static final int SEQUENCE = 4;
    private static final int STAMP = 8;
    private static final int NOISE = 16;
    private static final int LARGEST = 64 * 1024;
    private static final int[] MIX = {
        100, 1024, 100, 100, 1024, 100, 8192, 100, 1024, 100, 100, 1024, 100, 100, 1024, 100, LARGEST, 100, 1024, 100
    };

    private final int[] sizes;
    private final byte[] noise = new byte[LARGEST];

    private Bodies(int... sizes) {
        this.sizes = sizes;
        new Random(1).nextBytes(noise);
    }

    /** A number of bytes, or {@code mix}. */
    public static Bodies of(String size) {
        if (size.equals("mix")) {
            return new Bodies(MIX);
        }
        int bytes = size.matches("[0-9]{1,5}") ? Integer.parseInt(size) : 0;
        if (bytes < NOISE || bytes > LARGEST) {
            throw new IllegalArgumentException(
                    "a size is 'mix' or from " + NOISE + " to " + LARGEST + " bytes, and cannot be " + size);
        }
        return new Bodies(bytes);
    }

    int meanBytes() {
        return Arrays.stream(sizes).sum() / sizes.length;
    }

    Source source(int sender) {
        return new Source(sender);
    }

    boolean isWhole(byte[] body) {
        return body.length >= NOISE
                && sequence(body) >= 0
                && body.length == sizes[sequence(body) % sizes.length]
                && Arrays.equals(body, NOISE, body.length, noise, NOISE, body.length);
    }

    static int sender(byte[] body) {
        return ByteBuffer.wrap(body).getInt(SENDER);
    }

    static int sequence(byte[] body) {
        return ByteBuffer.wrap(body).getInt(SEQUENCE);
    }

    static long stamp(byte[] body) {
        return ByteBuffer.wrap(body).getLong(STAMP);
    }

    static byte[] stamped(byte[] body, long stamp) {
        return ByteBuffer.wrap(body).putLong(STAMP, stamp).array();
    }

    /** One sender's bodies, in order. Each is good until the next is asked for. */
    final class Source {
        private final ByteBuffer[] buffers = new ByteBuffer[sizes.length];
        private int count;

        private Source(int sender) {
            Arrays.setAll(
                    buffers,
                    i -> ByteBuffer.wrap(Arrays.copyOf(noise, sizes[i]))
                            .putInt(SENDER, sender)
                            .putLong(STAMP, 0));
        }

        byte[] next() {
            int sequence = count++;
            return buffers[sequence % buffers.length].putInt(SEQUENCE, sequence).array();
        }

        int count() {
            return count;
        }
    }
}
