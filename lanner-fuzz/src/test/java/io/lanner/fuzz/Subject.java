package io.lanner.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One decoder under test.
 *
 * @param seeds inputs that it accepts
 * @param allowance what a check may allocate whatever the size of its input, in bytes
 */
public record Subject(String name, Check<byte[]> check, Supplier<Stream<byte[]>> seeds, long allowance) {
    private static final long USUAL_ALLOWANCE = 2 << 20;

    /** Returns whether the input was accepted, or false for a clean refusal. Whatever it throws is a finding. */
    public interface Check<T> {
        boolean accepts(T input) throws Exception;
    }

    public static Subject ofBytes(String name, Check<byte[]> check, Supplier<Stream<byte[]>> seeds) {
        return new Subject(name, check, seeds, USUAL_ALLOWANCE);
    }

    public static Subject ofText(String name, Check<String> check, String... seeds) {
        return ofBytes(name, input -> check.accepts(text(input)), utf8(seeds));
    }

    public static Supplier<Stream<byte[]>> utf8(String... seeds) {
        return () -> Stream.of(seeds).map(seed -> seed.getBytes(UTF_8));
    }

    public Subject allowing(long bytes) {
        return new Subject(name, check, seeds, bytes);
    }

    /** UTF-8, with two characters for private use standing for the halves of a pair, which UTF-8 cannot hold. */
    private static String text(byte[] input) {
        return new String(input, UTF_8).replace((char) 0xE000, (char) 0xD83D).replace((char) 0xE001, (char) 0xDE80);
    }
}
