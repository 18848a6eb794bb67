package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.MessageQueue;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AmqpTlsTest {
    @Test
    void offLoopbackItTakesTlsWithTheCertificateInItsDirectory(@TempDir Path data) throws Exception {
        try (SpawnedServer server = new SpawnedServer(data, "--bind", "0.0.0.0")) {
            MessageQueue queue = server.manager().createQueue("q");
            JmsConnectionFactory secure =
                    new JmsConnectionFactory("owner", server.token(), "amqps://127.0.0.1:" + server.amqpPort());
            secure.setSslContext(trusting(data.resolve("tls.crt")));

            try (JMSContext context = secure.createContext()) {
                context.createProducer().send(context.createQueue("q"), "secret");
            }

            assertThat(queue.peek().bodyText()).isEqualTo("secret");
        }
    }

    private static SSLContext trusting(Path certificate) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream in = Files.newInputStream(certificate)) {
            store.setCertificateEntry(
                    "lanner", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
