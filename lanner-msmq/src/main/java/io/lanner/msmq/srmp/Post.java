package io.lanner.msmq.srmp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.msmq.Capture;
import io.lanner.msmq.model.MalformedException;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLException;

/** One request, ready to leave. */
record Post(Target target, String contentType, Bytes payload) {
    private static final long PATIENCE_MS = 120_000;
    private static final int ANSWER_BYTES = 300;

    /** A URL, taken apart. */
    record Target(boolean https, String host, int port, String pathAndQuery) {
        static Target of(String url) {
            try {
                URI uri = new URI(url.replace('\\', '/').replace(" ", "%20"));
                boolean https = "https".equalsIgnoreCase(uri.getScheme());
                if (uri.getRawAuthority() != null && (https || "http".equalsIgnoreCase(uri.getScheme()))) {
                    Machine machine = Machine.parse(uri.getRawAuthority());
                    String path = new URI(uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()))
                            .toASCIIString();
                    return new Target(
                            https, machine.host(), machine.port() != 0 ? machine.port() : https ? 443 : 80, path);
                }
            } catch (URISyntaxException | IllegalArgumentException e) {
                // It is refused as any other is.
            }
            throw new MalformedException("'" + url + "' is no HTTP URL");
        }
    }

    /** The text is the start of its body. */
    record Answer(int status, String text) {
        @Override
        public String toString() {
            return "its MSMQ machine has answered " + status + (text.isBlank() ? "" : ": " + text.strip());
        }
    }

    static Post of(SrmpMessage message) {
        Target target = Target.of(Notation.address(message.message().queues().destination()));
        Payload payload = EnvelopeWriter.write(message);
        String boundary = "MSMQ - SOAP boundary, " + ThreadLocalRandom.current().nextInt(100_000);
        return message.isReceipt()
                ? new Post(target, Payload.XML, payload.envelope())
                : new Post(
                        target,
                        Payload.contentTypeFor(boundary),
                        payload.write(boundary, message.message().id().incarnation()));
    }

    RequestOptions options() {
        return new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setSsl(target.https())
                .setHost(target.host())
                .setPort(target.port())
                .setURI(target.pathAndQuery())
                .setIdleTimeout(PATIENCE_MS)
                .putHeader("Content-Type", contentType)
                .putHeader("Content-Length", Integer.toString(payload.length()))
                .putHeader("SOAPAction", "\"MSMQMessage\"")
                .putHeader("Proxy-Accept", "NonInteractiveClient");
    }

    Future<Answer> send(HttpClientRequest request, Capture capture) {
        SocketAddress peer = request.connection().remoteAddress();
        record(capture, peer, false, "POST " + target.pathAndQuery(), request.headers(), payload);
        return request.send(Buffer.buffer(payload.length())
                        .appendBytes(payload.array(), payload.offset(), payload.length()))
                .compose(response -> {
                    Buffer start = Buffer.buffer();
                    response.handler(more ->
                            start.appendBuffer(more, 0, Math.min(more.length(), ANSWER_BYTES - start.length())));
                    return response.end().map(nothing -> {
                        record(
                                capture,
                                peer,
                                true,
                                "HTTP " + response.statusCode(),
                                response.headers(),
                                Bytes.of(start.getBytes()));
                        return new Answer(response.statusCode(), start.toString(UTF_8));
                    });
                });
    }

    /** Of a failed handshake, only the cause says what is wrong with the certificate. */
    static String explain(Throwable failure) {
        return String.valueOf(
                (failure instanceof SSLException && failure.getCause() != null ? failure.getCause() : failure)
                        .getMessage());
    }

    static void record(
            Capture capture, SocketAddress peer, boolean incoming, String firstLine, MultiMap headers, Bytes payload) {
        if (capture.isOn()) {
            StringBuilder head = new StringBuilder(firstLine).append("\r\n");
            headers.forEach(header -> head.append(header.getKey())
                    .append(": ")
                    .append(header.getValue())
                    .append("\r\n"));
            Bytes text = Bytes.of(head.append("\r\n").toString().getBytes(UTF_8));
            capture.record(
                    "SRMP",
                    peer,
                    incoming,
                    new Encoder(text.length() + payload.length())
                            .putRaw(text)
                            .putRaw(payload)
                            .bytes());
        }
    }
}
