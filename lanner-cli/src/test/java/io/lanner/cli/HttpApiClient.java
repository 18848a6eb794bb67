package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** The HTTP API through the JDK's client, with a message's properties in headers. */
final class HttpApiClient implements Client {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final SpawnedServer server;

    HttpApiClient(SpawnedServer server) {
        this.server = server;
    }

    @Override
    public void send(String queue, Letter letter) throws IOException, InterruptedException {
        String headers = letter.headers().entrySet().stream()
                .map(header -> encode(header.getKey()) + "=" + encode(header.getValue()))
                .collect(joining("&"));
        call(
                201,
                post("messages?queue=" + encode(queue))
                        .POST(BodyPublishers.ofByteArray(letter.body()))
                        .header("Content-Type", letter.contentType())
                        .header("Lanner-Label", encode(letter.label()))
                        .header("Lanner-Priority", Integer.toString(letter.priority()))
                        .header("Lanner-Correlation-Id", encode(letter.correlationId()))
                        .header("Lanner-Response-Queue", encode(letter.responseQueue()))
                        .header("Lanner-Headers", headers));
    }

    @Override
    public Letter receive(String queue) throws IOException, InterruptedException {
        return take(queue, "commit");
    }

    @Override
    public Letter reject(String queue) throws IOException, InterruptedException {
        return take(queue, "reject");
    }

    private Letter take(String queue, String outcome) throws IOException, InterruptedException {
        HttpResponse<byte[]> got = call(200, post("receive?timeout=30s&queue=" + encode(queue)));
        UnaryOperator<String> header =
                name -> got.headers().firstValue("Lanner-" + name).orElse("");
        call(204, post("leases/" + header.apply("Lease") + "/" + outcome));
        return new Letter(
                Letter.encode(got.body()),
                decode(header.apply("Content-Type")),
                decode(header.apply("Label")),
                Integer.parseInt(header.apply("Priority")),
                decode(header.apply("Correlation-Id")),
                decode(header.apply("Response-Queue")),
                Arrays.stream(header.apply("Headers").split("&"))
                        .map(pair -> pair.split("=", 2))
                        .collect(toMap(pair -> decode(pair[0]), pair -> decode(pair[1]))));
    }

    private HttpRequest.Builder post(String route) throws IOException {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.httpPort() + "/api/" + route))
                .header("Authorization", "Bearer " + server.token())
                .POST(BodyPublishers.noBody());
    }

    private static HttpResponse<byte[]> call(int status, HttpRequest.Builder request)
            throws IOException, InterruptedException {
        HttpResponse<byte[]> response = HTTP.send(request.build(), BodyHandlers.ofByteArray());
        assertThat(response.statusCode())
                .as(() -> new String(response.body(), UTF_8))
                .isEqualTo(status);
        return response;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }
}
