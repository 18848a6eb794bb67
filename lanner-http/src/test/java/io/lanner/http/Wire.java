package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A bare connection, for what a well-behaved client library will not do. */
record Wire(Socket socket, InputStream in, String token) implements AutoCloseable {
    Wire(Socket socket, String token) throws IOException {
        this(socket, new BufferedInputStream(socket.getInputStream()), token);
    }

    Wire write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return this;
    }

    Wire ask(String methodAndTarget, String... headers) throws IOException {
        return write(methodAndTarget + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token + "\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n");
    }

    String head() throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException("it was closed after: " + head);
            }
            head.append((char) next);
        }
        return head.toString();
    }

    /** The head and the body. */
    String answer() throws IOException {
        String head = head();
        int length = head.lines()
                .filter(line -> line.startsWith("content-length: "))
                .mapToInt(line -> Integer.parseInt(line.substring(16)))
                .sum();
        return head + new String(in.readNBytes(length), UTF_8);
    }

    String untilClosed() throws IOException {
        return new String(in.readAllBytes(), UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
