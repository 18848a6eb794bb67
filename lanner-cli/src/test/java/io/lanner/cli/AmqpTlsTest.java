package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.MessageQueue;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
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
            secure.setSslContext(Gateways.trusting(data.resolve("tls.crt")));

            try (JMSContext context = secure.createContext()) {
                context.createProducer().send(context.createQueue("q"), "secret");
            }

            assertThat(queue.peek().bodyText()).isEqualTo("secret");
        }
    }
}
