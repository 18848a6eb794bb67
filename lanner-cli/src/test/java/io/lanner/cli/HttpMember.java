package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;

/** HTTP on a bare socket, since a client library decides for itself how many connections it keeps. */
final class HttpMember implements Crowd.Member {
    private record Answer(Map<String, String> headers, String body) {}

    private final Socket socket;
    private final InputStream in;
    private final String token;

    HttpMember(Socket socket, String token) throws IOException {
        this.socket = socket;
        this.in = new BufferedInputStream(socket.getInputStream(), 1024);
        this.token = token;
    }

    @Override
    public void ping() throws IOException {
        request("GET /api/message?queue=q");
        answer(404);
    }

    @Override
    public void keepAlive() {
        // A connection may rest for longer than a crowd stays.
    }

    @Override
    public void ask() throws IOException {
        request("POST /api/receive?queue=q&timeout=1h&lease=1h");
    }

    @Override
    public String take() throws IOException {
        Answer message = answer(200);
        request("POST /api/leases/" + message.headers().get("Lanner-Lease") + "/commit");
        answer(204);
        return message.body();
    }

    private void request(String line) throws IOException {
        String head = line + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token + "\r\n\r\n";
        socket.getOutputStream().write(head.getBytes(UTF_8));
    }

    private Answer answer(int status) throws IOException {
        String first = line();
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] parts = line.split(":", 2);
            headers.put(parts[0], parts[1].strip());
        }
        String body = new String(in.readNBytes(Integer.parseInt(headers.getOrDefault("Content-Length", "0"))), UTF_8);
        assertThat(first).as(body).startsWith("HTTP/1.1 " + status);
        return new Answer(headers, body);
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the server hung up");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
