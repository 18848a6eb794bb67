package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** AMQP and HTTP on one machine, and a queue on another. */
class GatewayForwardingTest {
    private static final String PICKS = "warehouse/private$/picks";

    @Test
    void aSendToAMachineThatIsDownIsStoredAndForwardedLater(@TempDir Path root) throws Exception {
        try (SpawnedServer warehouse = new SpawnedServer(root.resolve("warehouse"), "--name", "warehouse");
                SpawnedServer shop = new SpawnedServer(root.resolve("shop"), "--name", "shop")) {
            new Run(shop.data, "join", new Run(warehouse.data, "invite").ok()).ok();
            warehouse.manager().createQueue("picks");
            warehouse.kill();

            for (Interface through : List.of(Interface.QPID_JMS, Interface.HTTP)) {
                try (Client client = through.connect(shop)) {
                    client.send(PICKS, answeredAt("shop/private$/replies", "by " + through));
                }
            }
            shop.kill();
            shop.start();
            assertThat(outgoing(shop)).contains(PICKS, "\"count\":2");
            warehouse.start();

            try (Client client = Interface.QPID_JMS.connect(warehouse)) {
                assertThat(client.receive("picks")).isEqualTo(answeredAt("shop/private$/replies", "by QPID_JMS"));
                assertThat(client.receive("picks")).isEqualTo(answeredAt("shop/private$/replies", "by HTTP"));
            }
            eventually(() -> assertThat(outgoing(shop)).contains("\"count\":0"));
            assertThat(warehouse.manager().queue("picks").info().count()).isZero();
        }
    }

    private static String outgoing(SpawnedServer server) {
        return new Run(server.data, "outgoing", "list", "--json").ok();
    }

    private static Letter answeredAt(String responseQueue, String text) {
        Letter letter = Letter.of(text);
        return new Letter(
                letter.bodyBase64(),
                letter.contentType(),
                letter.label(),
                letter.priority(),
                letter.correlationId(),
                responseQueue,
                letter.headers());
    }
}
