package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A running server's gateways, found through its data directory and reached with ordinary clients. */
final class Gateways {
    /** It logs each connection and each kill. Held here, or the level would be forgotten. */
    private static final Logger JMS_LOG = Logger.getLogger("org.apache.qpid.jms");

    static {
        JMS_LOG.setLevel(Level.OFF);
    }

    final JsonNode endpoints;
    final String token;
    final String host;
    final @Nullable SSLContext tls;
    private final HttpClient http;

    Gateways(Path data) throws IOException {
        this(data, "127.0.0.1", null);
    }

    Gateways(Path data, String host, @Nullable SSLContext tls) throws IOException {
        this.endpoints = JsonMapper.shared().readTree(data.resolve("endpoints.json"));
        this.token = Files.readString(data.resolve("owner.token")).strip();
        this.host = host;
        this.tls = tls;
        HttpClient.Builder client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        this.http = (tls == null ? client : client.sslContext(tls)).build();
    }

    /** Trusts the first certificate in the file, and no other. */
    static SSLContext trusting(Path certificate) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(certificate)) {
            store.setCertificateEntry(
                    "trusted", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    int httpPort() {
        return endpoints.required("httpPort").asInt();
    }

    int amqpPort() {
        return endpoints.required("amqpPort").asInt();
    }

    HttpResponse<String> call(String method, String target, String body) throws IOException, InterruptedException {
        return callWith(method, target, body, "Authorization", "Bearer " + token);
    }

    HttpResponse<String> callWith(String method, String target, String body, String... headers)
            throws IOException, InterruptedException {
        URI uri = URI.create((tls == null ? "http://" : "https://") + host + ":" + httpPort() + target);
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).method(method, BodyPublishers.ofString(body));
        return http.send((headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString());
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Already started. */
    Connection jms() throws JMSException {
        return jms("owner", token);
    }

    Connection jms(String user, String password) throws JMSException {
        JmsConnectionFactory factory = new JmsConnectionFactory(
                (tls == null ? "amqp://" : "amqps://") + host + ":" + amqpPort() + "?jms.prefetchPolicy.all=10");
        factory.setSslContext(tls);
        Connection connection = factory.createConnection(user, password);
        connection.start();
        return connection;
    }
}
