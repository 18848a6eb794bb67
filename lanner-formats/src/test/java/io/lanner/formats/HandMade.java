package io.lanner.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lanner.Message;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Builds binary bodies that no formatter would write. The root has id 1. */
final class HandMade {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    HandMade() {
        bytes(0).ints(1, -1, 1, 0);
    }

    HandMade bytes(int... values) {
        Arrays.stream(values).forEach(bytes::write);
        return this;
    }

    HandMade ints(int... values) {
        Arrays.stream(values).forEach(value -> bytes(value, value >> 8, value >> 16, value >> 24));
        return this;
    }

    /** Of under 128 bytes. */
    HandMade text(String text) {
        bytes(text.length()).bytes.writeBytes(text.getBytes(US_ASCII));
        return this;
    }

    /** Starts an object whose members all hold objects. */
    HandMade object(int id, String type, String... members) {
        bytes(4).ints(id).text(type).ints(members.length);
        Arrays.stream(members).forEach(this::text);
        Arrays.stream(members).forEach(member -> bytes(2));
        return this;
    }

    HandMade objectLike(int id, int model) {
        return bytes(1).ints(id, model);
    }

    HandMade array(int id, int length) {
        return bytes(16).ints(id, length);
    }

    HandMade number(int value) {
        return bytes(8, 8).ints(value);
    }

    HandMade reference(int id) {
        return bytes(9).ints(id);
    }

    HandMade nulls(int count) {
        return bytes(14).ints(count);
    }

    HandMade nothing() {
        return bytes(10);
    }

    Message end() {
        return Bodies.binary(bytes(11).bytes.toByteArray());
    }
}
