package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.Acknowledgment;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every interface against every other. The tests share a server and one client of each kind, and not their queues. */
class InterfacesTest extends SharedServerTest {
    /** In falling priority, so that they arrive in this order. The last takes several AMQP frames. */
    private static final List<Letter> LETTERS = List.of(
            Letter.of("два кофе, 二杯, 🥐\r\n"),
            Letter.of("{\"café\":2}".getBytes(UTF_8), "application/json", 6),
            Letter.of(new byte[] {0, -1, -2, '\n', -128}, "image/png", 5),
            Letter.of(new byte[0], Letter.TEXT, 3),
            Letter.of(new byte[0], "application/octet-stream", 1),
            Letter.of(randomBytes(300_000), "application/octet-stream", 0));

    private static final Map<Interface, Client> clients = new EnumMap<>(Interface.class);

    @AfterAll
    static void stop() {
        clients.values().forEach(Client::close);
    }

    static Stream<Arguments> pairs() {
        return Stream.of(Interface.values())
                .flatMap(from -> Stream.of(Interface.values()).map(to -> Arguments.of(from, to)));
    }

    @ParameterizedTest(name = "{0} to {1}")
    @MethodSource("pairs")
    void bodiesAndPropertiesArriveIntact(Interface from, Interface to) throws Exception {
        Client sender = client(from);
        Client receiver = client(to);
        String path = from + "-to-" + to;
        MessageQueue queue = server.manager().createQueue(path);

        for (Letter letter : LETTERS) {
            sender.send(path, letter);
        }

        for (Letter letter : LETTERS) {
            assertThat(receiver.receive(path)).isEqualTo(letter);
        }
        eventually(() -> assertThat(queue.info().count()).isZero());
    }

    @ParameterizedTest
    @EnumSource
    void aRejectedMessageBecomesADeadLetter(Interface through) throws Exception {
        Client client = client(through);
        String path = through + "-rejects";
        MessageQueue queue = server.manager().createQueue(path);
        Letter letter = Letter.of("refused by " + through);
        client.send(path, letter);

        assertThat(client.reject(path)).isEqualTo(letter);

        Message dead = server.manager()
                .deadLetters()
                .plain()
                .receive(SpawnedServer.PATIENCE)
                .orElseThrow();
        assertThat(Letter.of(dead)).isEqualTo(letter);
        assertThat(dead.acknowledgment()).contains(Acknowledgment.RECEIVE_REJECTED);
        if (through == Interface.RHEA || through == Interface.PROTON) {
            assertThat(dead.reason().orElseThrow()).contains("out of stock");
        }
        assertThat(queue.info().count()).isZero();
    }

    private static Client client(Interface through) throws Exception {
        if (!clients.containsKey(through)) {
            clients.put(through, through.connect(server));
        }
        return clients.get(through);
    }

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }
}
