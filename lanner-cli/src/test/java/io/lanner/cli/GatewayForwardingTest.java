package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** AMQP and HTTP on one machine, and a queue on another. */
class GatewayForwardingTest {
    private static final String PICKS = "warehouse/private$/picks";

    @Test
    void aSendToAMachineThatIsDownIsStoredAndForwardedLater(@TempDir Path root) throws Exception {
        Path warehouse = root.resolve("warehouse");
        EmbeddedOptions options = EmbeddedOptions.defaults().withName("warehouse");
        try (SpawnedServer shop = new SpawnedServer(root.resolve("shop"), "--name", "shop")) {
            try (Host host = Host.start(warehouse, options);
                    QueueManager manager = host.connect()) {
                manager.createQueue("picks");
                new Run(shop.data, "join", new Run(warehouse, "invite").ok()).ok();
            }

            for (Interface through : List.of(Interface.QPID_JMS, Interface.HTTP)) {
                try (Client client = through.connect(shop)) {
                    client.send(PICKS, Letter.of("by " + through));
                }
            }
            shop.kill();
            shop.start();
            assertThat(outgoing(shop)).contains(PICKS, "\"count\":2");

            try (Host host = Host.start(warehouse, options);
                    QueueManager manager = host.connect()) {
                eventually(() -> assertThat(outgoing(shop)).contains("\"count\":0"));
                assertThat(manager.queue("picks"))
                        .map(message -> Letter.of(message))
                        .containsExactly(answeredAtShop("by QPID_JMS"), answeredAtShop("by HTTP"));
            }
        }
    }

    private static String outgoing(SpawnedServer server) {
        return new Run(server.data, "outgoing", "list", "--json").ok();
    }

    private static Letter answeredAtShop(String text) {
        Letter letter = Letter.of(text);
        return new Letter(
                letter.bodyBase64(),
                letter.contentType(),
                letter.label(),
                letter.priority(),
                letter.correlationId(),
                "shop/private$/replies",
                letter.headers());
    }
}
