package io.lanner.benchmarks.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.QueueManager;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;

/** Posts messages on one kept-alive connection. The JDK's own client would take both cores, and so be what is measured. */
final class HttpLink extends LannerLink {
    private static final String LENGTH = "content-length:";

    private final Socket socket;
    private final InputStream in;
    private final String token;
    private final ByteArrayOutputStream request = new ByteArrayOutputStream();
    private final Map<String, String> heads = new HashMap<>();

    HttpLink(Endpoint endpoint, Mode mode) throws IOException {
        super(QueueManager.connect(endpoint.dataDirectory()), mode);
        token = endpoint.token();
        socket = new Socket(InetAddress.getLoopbackAddress(), endpoint.gatewayPort("httpPort"));
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
    }

    @Override
    public void sendSync(String queue, byte[] body) throws IOException {
        request.reset();
        request.writeBytes((heads.computeIfAbsent(queue, this::head) + body.length + "\r\n\r\n").getBytes(UTF_8));
        request.writeBytes(body);
        request.writeTo(socket.getOutputStream());
        String status = line();
        int length = 0;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
                length = Integer.parseInt(header.substring(LENGTH.length()).strip());
            }
        }
        byte[] answer = in.readNBytes(length);
        if (!status.startsWith("HTTP/1.1 201")) {
            throw new IOException(status + " " + new String(answer, UTF_8));
        }
    }

    private String head(String queue) {
        return "POST /api/messages?queue=" + URLEncoder.encode(queue(queue).path(), UTF_8) + " HTTP/1.1\r\nHost: "
                + Endpoint.HOST + "\r\nAuthorization: Bearer " + token + "\r\nContent-Length: ";
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next; (next = in.read()) != '\n'; ) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws Exception {
        socket.close();
        super.close();
    }
}
