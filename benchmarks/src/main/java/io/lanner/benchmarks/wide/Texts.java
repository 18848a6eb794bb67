package io.lanner.benchmarks.wide;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;

/** Numbered bodies of one size. They are letters and digits, so that every interface can carry them as they are. */
final class Texts {
    private static final int DIGITS = 10;

    private final byte[] letters;

    Texts(int bytes) {
        letters = new byte[bytes];
        Random random = new Random(bytes);
        for (int i = 0; i < bytes; i++) {
            letters[i] = (byte) ('a' + random.nextInt(26));
        }
    }

    int bytes() {
        return letters.length;
    }

    byte[] body(int number) {
        byte[] body = letters.clone();
        System.arraycopy(digits(number), 0, body, 0, DIGITS);
        return body;
    }

    /** Fails unless it is given the bodies from {@code first} on, {@code step} apart. */
    Checker checker(int first, int step) {
        return new Checker(first, step);
    }

    private static byte[] digits(int number) {
        return Integer.toString(1_000_000_000 + number).getBytes(US_ASCII);
    }

    final class Checker implements Consumer<byte[]> {
        private final int first;
        private final int step;
        private int count;

        private Checker(int first, int step) {
            this.first = first;
            this.step = step;
        }

        @Override
        public void accept(byte[] body) {
            int due = first + step * count++;
            if (body.length != letters.length
                    || !Arrays.equals(body, 0, DIGITS, digits(due), 0, DIGITS)
                    || !Arrays.equals(body, DIGITS, body.length, letters, DIGITS, body.length)) {
                throw new IllegalStateException("another body came in place of number " + due);
            }
        }

        void expect(int all) {
            if (count != all) {
                throw new IllegalStateException(count + " messages came in place of " + all);
            }
        }
    }
}
