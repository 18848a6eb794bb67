package io.lanner.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;

/** Calls Lanner's HTTP API, over one connection that is kept open. */
public record Api(String base, String authorization) {
    public static Api of(Endpoint endpoint) throws IOException {
        return new Api(
                "http://" + Endpoint.HOST + ":" + endpoint.gatewayPort("httpPort") + "/api/",
                "Bearer " + endpoint.token());
    }

    public HttpURLConnection open(String method, String route) throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) URI.create(base + route).toURL().openConnection();
        request.setRequestMethod(method);
        request.setRequestProperty("Authorization", authorization);
        return request;
    }

    public static byte[] answerTo(HttpURLConnection request) throws IOException {
        try (InputStream in = request.getInputStream()) {
            return in.readAllBytes();
        }
    }

    public String get(String route) {
        try {
            return new String(answerTo(open("GET", route)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
