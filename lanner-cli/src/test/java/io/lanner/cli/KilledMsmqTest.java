package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.MsmqEnd.Protocol;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both protocols at once, between two processes. */
class KilledMsmqTest {
    /** It picks how far each round gets. The threads' timing is not replayed. */
    private static final long SEED = Long.getLong("seed", new Random().nextLong());

    private static final int ROUNDS = Integer.getInteger("rounds", 4);
    private static final int PER_ROUND = 400;

    @TempDir
    Path temporary;

    private static SpawnedServer serve(MsmqEnd end, MsmqEnd other) throws IOException {
        SpawnedServer server = new SpawnedServer(
                end.data,
                end.settingsBeside(other).entrySet().stream()
                        .flatMap(each -> Stream.of(each.getKey().flag(), each.getValue()))
                        .toArray(String[]::new));
        MsmqEnd.addUser(server.manager());
        end.connect();
        return server;
    }

    @Test
    void messagesArriveOnceAndInOrderThroughKillsAndDroppedConnections() throws IOException {
        Random random = new Random(SEED);
        try (MsmqEnd hubEnd = new MsmqEnd("hub", temporary);
                MsmqEnd tillEnd = new MsmqEnd("till", temporary);
                SpawnedServer hub = serve(hubEnd, tillEnd);
                SpawnedServer till = serve(tillEnd, hubEnd)) {
            List<String> queues = Stream.of(Protocol.values())
                    .flatMap(protocol -> Stream.of(protocol + "-tx", protocol + "-plain"))
                    .toList();
            queues.forEach(name -> MsmqEnd.openQueue(till.manager(), name, QueueOptions.transactional()));

            for (int round = 0; round < ROUNDS; round++) {
                send(hub.manager(), tillEnd, queues, round * PER_ROUND);
                long arrived = (long) queues.size() * round * PER_ROUND + random.nextInt(2 * PER_ROUND);
                eventually(() -> assertThat(till.manager().status().messages()).isGreaterThan(arrived));
                MsmqEnd victim = round % 2 == 0 ? tillEnd : hubEnd;
                if (round % 4 < 2) {
                    SpawnedServer server = victim.equals(tillEnd) ? till : hub;
                    server.kill();
                    server.start();
                } else {
                    victim.cut();
                }
                victim.connect();
            }

            eventually(() -> assertThat(hub.manager().outgoing().list()).allMatch(queue -> queue.count() == 0));
            List<String> sent = IntStream.range(0, ROUNDS * PER_ROUND)
                    .mapToObj(Integer::toString)
                    .toList();
            queues.forEach(name -> assertThat(till.manager()
                            .queue(name)
                            .browse()
                            .map(Message::bodyText)
                            .toList())
                    .as(name)
                    .isEqualTo(sent));
            assertThat(hub.manager().status().deadLetters()
                            + till.manager().status().deadLetters())
                    .isZero();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("with -Dseed=" + SEED + ": " + e.getMessage(), e);
        }
    }

    /** They wait until all are there, so that the fault finds them on their way. */
    private static void send(QueueManager hub, MsmqEnd to, List<String> queues, int first) {
        for (String name : queues) {
            MessageQueue queue = hub.queue(to.address(Protocol.valueOf(name.substring(0, name.indexOf('-'))), name));
            queue.checkDestination();
            hub.outgoing().pause(queue.path());
            List<String> bodies = IntStream.range(first, first + PER_ROUND)
                    .mapToObj(Integer::toString)
                    .toList();
            if (name.endsWith("-tx")) {
                hub.inTransaction(tx -> bodies.forEach(body -> queue.send(body, tx)));
            } else {
                bodies.stream().map(queue::sendAsync).toList().forEach(CompletableFuture::join);
            }
        }
        hub.outgoing().list().forEach(queue -> hub.outgoing().resume(queue.path()));
    }
}
