package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.QueueInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** AMQP clients that others wrote, and a server that is killed under them. */
class ReconnectTest extends SharedServerTest {

    @ParameterizedTest
    @EnumSource(names = {"QPID_JMS", "RHEA", "PROTON"})
    void aClientCarriesOnByItselfAndGetsAgainWhatItHadNotSettled(Interface through) throws Exception {
        String queue = through.name();
        server.manager().createQueue(queue);
        try (Client client = through.connect(server)) {
            client.send(queue, Letter.of("done"));
            assertThat(client.receive(queue)).isEqualTo(Letter.of("done"));
            eventually(() -> assertThat(info(queue).count()).isZero());
            client.send(queue, Letter.of("prefetched"));
            eventually(() -> assertThat(info(queue).locked()).isOne());

            server.kill();
            server.start();

            client.send(queue, Letter.of("new"));
            assertThat(client.receive(queue)).isEqualTo(Letter.of("prefetched"));
            assertThat(client.receive(queue)).isEqualTo(Letter.of("new"));
            eventually(() -> assertThat(info(queue).count()).isZero());
        }
    }

    private static QueueInfo info(String queue) {
        return server.manager().queue(queue).info();
    }
}
