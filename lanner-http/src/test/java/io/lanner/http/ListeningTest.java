package io.lanner.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.gateway.Gateway;
import io.lanner.gateway.Listening;
import io.lanner.net.ClientTls;
import io.lanner.net.OwnKey;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;

class ListeningTest extends WithSite {
    @Test
    void aPortInUseIsRefused() {
        Listening taken =
                new Listening(new InetSocketAddress(InetAddress.getLoopbackAddress(), site.gateway.port()), null);
        assertThatThrownBy(() -> HttpGateway.start(site.gates, taken, List.of(), request -> false))
                .isInstanceOfSatisfying(
                        MessageQueueException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.PORT_UNAVAILABLE));
    }

    @Test
    void aStoppedQueueManagerIsUnavailable() throws Exception {
        site.host.close();
        assertThat(List.of(site.get("/health"), site.get("/metrics"), site.call("POST", SEND, "a"), site.post(RECEIVE)))
                .allSatisfy(answer -> answer.expect(503));
    }

    @Test
    void withAKeyItSpeaksTls() throws Exception {
        Path file = directory.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=shop",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-storepass",
                                "secret",
                                "-keystore",
                                file.toString())
                        .start()
                        .waitFor())
                .isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        ClientTls keys = new ClientTls(
                new OwnKey((PrivateKey) store.getKey("mykey", "secret".toCharArray()), List.of((X509Certificate)
                        store.getCertificate("mykey"))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        byte[] body = noise(3 << 20);
        queue.send(body);

        try (Gateway secure =
                HttpGateway.start(site.gates, new Listening(Site.ANY_PORT, keys), List.of(), request -> false)) {
            HttpRequest request = site.request("/")
                    .uri(URI.create("https://127.0.0.1:" + secure.port() + "/api/message?queue=q"))
                    .build();
            assertThat(HttpClient.newBuilder()
                            .sslContext(tls)
                            .build()
                            .send(request, HttpResponse.BodyHandlers.ofByteArray())
                            .body())
                    .isEqualTo(body);
        }
    }
}
