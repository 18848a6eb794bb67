package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.gateway.Gates;
import io.lanner.gateway.Listening;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A queue manager with its HTTP gateway, and a client of each. */
final class Site implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(HttpResponse<byte[]> response) {
        int status() {
            return response.statusCode();
        }

        String text() {
            return new String(response.body(), UTF_8);
        }

        JsonNode json() {
            return JsonMapper.shared().readTree(response.body());
        }

        String at(String pointer) {
            return json().requiredAt(pointer).asString();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }

        String lease() {
            return expect(200).header("Lanner-Lease");
        }

        Answer expect(int status) {
            assertThat(status()).as(this::text).isEqualTo(status);
            return this;
        }

        /** Returns the detail. */
        String refused(int status, ErrorCode code) {
            assertThat(expect(status).header("Content-Type")).isEqualTo("application/problem+json");
            assertThat(at("/code")).isEqualTo(code.name());
            assertThat(at("/number")).isEqualTo(Integer.toUnsignedString(code.number()));
            return at("/detail");
        }
    }

    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    final Host host;
    final Gates gates;
    final HttpGateway gateway;
    final QueueManager manager;
    final String token;

    Site(Path directory, String name, Bounds bounds) {
        host = Host.start(directory, EmbeddedOptions.defaults().withName(name).withListener(ANY_PORT));
        gates = new Gates(host);
        gateway = HttpGateway.start(
                gates, new Listening(ANY_PORT, null), List.of("queues.example"), request -> false, bounds);
        manager = host.connect();
        try {
            token = Files.readString(directory.resolve("owner.token")).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    HttpRequest.Builder request(String target) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + gateway.port() + target))
                .header("Authorization", "Bearer " + token);
    }

    static Answer send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return new Answer(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }

    Answer call(String method, String target, String body, String... headers) throws IOException, InterruptedException {
        HttpRequest.Builder request = request(target).method(method, HttpRequest.BodyPublishers.ofString(body));
        return send(headers.length == 0 ? request : request.headers(headers));
    }

    /** The JSON is written with single quotes. */
    Answer json(String method, String target, String json, String... headers) throws IOException, InterruptedException {
        return call(method, target, json.replace('\'', '"'), headers);
    }

    Answer get(String target) throws IOException, InterruptedException {
        return call("GET", target, "");
    }

    Answer post(String target) throws IOException, InterruptedException {
        return call("POST", target, "");
    }

    double metric(String series) throws IOException, InterruptedException {
        return get("/metrics")
                .expect(200)
                .text()
                .lines()
                .filter(line -> line.startsWith("lanner_" + series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }

    Wire dial() throws IOException {
        return new Wire(new Socket(InetAddress.getLoopbackAddress(), gateway.port()), token);
    }

    @Override
    public void close() {
        gateway.close();
        manager.close();
        host.close();
    }
}
