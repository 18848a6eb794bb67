package io.lanner.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;

/** Reads from Lanner's HTTP API, over one connection that is kept open. */
record Api(String base, String authorization) {
    static Api of(Endpoint endpoint) throws IOException {
        return new Api(
                "http://" + Endpoint.HOST + ":" + endpoint.gatewayPort("httpPort") + "/api/",
                "Bearer " + endpoint.token());
    }

    String get(String request) {
        try {
            URLConnection connection = URI.create(base + request).toURL().openConnection();
            connection.setRequestProperty("Authorization", authorization);
            try (InputStream in = connection.getInputStream()) {
                return new String(in.readAllBytes(), UTF_8);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
