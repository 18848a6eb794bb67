package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.wire.Bytes;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;

/** Adds a body that comes in parts to a message's JSON. Whether it is text cannot be known in time, so it is always Base64. */
final class Base64Body {
    private static final String END = "\"}\n";

    private final ByteArrayOutputStream unwritten = new ByteArrayOutputStream();
    private final OutputStream encoder = Base64.getEncoder().wrap(unwritten);

    Base64Body(Buffer object) {
        String text = object.toString(UTF_8);
        unwritten.writeBytes((text.substring(0, text.lastIndexOf('}')) + ",\"bodyBase64\":\"").getBytes(UTF_8));
    }

    /** Of the whole JSON. Ask before the first part. */
    long lengthWith(int bodyBytes) {
        return unwritten.size() + (bodyBytes + 2L) / 3 * 4 + END.length();
    }

    Buffer next(Bytes part, boolean last) {
        try {
            encoder.write(part.array(), part.offset(), part.length());
            if (last) {
                encoder.close();
                unwritten.writeBytes(END.getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Buffer piece = Buffer.buffer(unwritten.toByteArray());
        unwritten.reset();
        return piece;
    }
}
