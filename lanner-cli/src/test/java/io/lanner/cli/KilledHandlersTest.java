package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.trigger.Action;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Listeners and triggers, while their processes are killed. */
class KilledHandlersTest extends SpawningTest {
    private static final int TRIGGERED = Integer.getInteger("triggered", 1000);
    private static final Duration BACK_OFF = Duration.ofMillis(10);
    private static final int DIED = 7;

    private record Attempt(int count, long atMs) {}

    /** Passes messages on. The first kills it at the first three attempts, and makes it throw at the rest. */
    static final class Reader {
        public static void main(String[] arguments) {
            LogManager.getLogManager().reset();
            QueueManager manager = QueueManager.connect(Path.of(arguments[0]));
            MessageQueue attempts = manager.queue("attempts");
            manager.queue("q")
                    .listen(
                            ListenerOptions.defaults().withMaxAttempts(8).withBackOff(BACK_OFF, Duration.ofMillis(100)),
                            (message, tx) -> {
                                manager.queue("done").send(message, tx);
                                if (message.bodyText().equals("line 0")) {
                                    attempts.send(
                                            new Attempt(message.deliveryCount(), System.currentTimeMillis()),
                                            Transaction.none());
                                    if (attempts.info().count() <= 3) {
                                        Runtime.getRuntime().halt(DIED);
                                    }
                                    throw new IOException("out of stock");
                                }
                            })
                    .await();
        }

        private Reader() {}
    }

    @Test
    void aMessageThatKillsItsReaderKeepsItsCountThroughACrashAndIsParkedWithItsReason() throws Exception {
        Process server = serve();
        new Run(data, "send", "q", "--lines").input(Run.numberedLines(100)).ok();
        ProcessBuilder reader = new ProcessBuilder(Run.java(Reader.class, data.toString()));
        try (QueueManager manager = QueueManager.connect(data)) {
            MessageQueue attempts = manager.createQueue("attempts");
            MessageQueue done = manager.createQueue("done");
            for (int death = 1; death <= 3; death++) {
                assertThat(start(reader).waitFor()).isEqualTo(DIED);
                if (death == 2) {
                    kill(server);
                    server = serve();
                }
            }
            start(reader);
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> done.info().count() == 99);

            assertThat(done.browse()
                            .map(message -> message.bodyText() + "\n")
                            .collect(Collectors.joining("", "line 0\n", "")))
                    .isEqualTo(Run.numberedLines(100));
            assertThat(manager.queue("q;poison").peek().reason())
                    .contains("attempt 8 failed with java.io.IOException: out of stock");
            List<Attempt> made = attempts.browse()
                    .map(message -> message.body(Attempt.class))
                    .toList();
            assertThat(made)
                    .extracting(Attempt::count)
                    .isSorted()
                    .doesNotHaveDuplicates()
                    .startsWith(1, 2)
                    .endsWith(6, 7, 8);
            assertThat(made.get(made.size() - 1).atMs()
                            - made.get(made.size() - 2).atMs())
                    .isGreaterThan(5 * BACK_OFF.toMillis());
        }
    }

    private record Post(int number, int attempt) {}

    @ParameterizedTest
    @EnumSource(names = {"PEEK", "RECEIVE"})
    @Timeout(value = 20, unit = TimeUnit.MINUTES) // For the long run.
    void aTriggerSkipsNothingAndRepeatsOnlyTheActionThatACrashCutShort(Trigger.Processing processing) throws Exception {
        List<Post> posts = Collections.synchronizedList(new ArrayList<>());
        Semaphore halfway = new Semaphore(0);
        HttpServer web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.createContext("/", exchange -> {
            posts.add(new Post(
                    Integer.parseInt(new String(exchange.getRequestBody().readAllBytes(), UTF_8)),
                    Integer.parseInt(exchange.getRequestHeaders().getFirst("Lanner-Delivery-Count"))));
            if (posts.size() == TRIGGERED / 2) {
                halfway.release(); // This one is never answered.
            } else {
                exchange.sendResponseHeaders(204, -1);
            }
        });
        web.start();
        Process server = serve();
        try (QueueManager manager = QueueManager.connect(data)) {
            MessageQueue queue = manager.queue("q");
            manager.triggers()
                    .add(Trigger.of(
                                    "post",
                                    "q",
                                    Rule.always(new Action.Webhook(URI.create("http://127.0.0.1:"
                                            + web.getAddress().getPort()))))
                            .withProcessing(processing)
                            .withRetries(0));
            feed(queue);
            halfway.acquire();
            kill(server);
            serve();
            queue.send(Message.builder()
                    .body(Integer.toString(TRIGGERED))
                    .priority(0)
                    .build());
            Awaitility.await()
                    .atMost(Duration.ofMinutes(15))
                    .until(() -> posts.get(posts.size() - 1).number() == TRIGGERED);

            Set<Integer> posted = posts.stream().map(Post::number).collect(Collectors.toSet());
            Set<Integer> expired = manager.deadLetters()
                    .plain()
                    .browse()
                    .map(letter -> Integer.valueOf(letter.bodyText()))
                    .collect(Collectors.toSet());
            assertThat(expired).isNotEmpty().allMatch(KilledHandlersTest::expires);
            assertThat(IntStream.range(0, TRIGGERED)
                            .filter(number -> !posted.contains(number) && !expired.contains(number)))
                    .isEmpty();
            Post cut = posts.get(TRIGGERED / 2 - 1);
            assertThat(posts).contains(new Post(cut.number(), 2));
            assertThat(posts).hasSize(posted.size() + 1);
        } finally {
            web.stop(0);
        }
    }

    private static void feed(MessageQueue queue) {
        Random random = new Random(1);
        CompletableFuture<?> last = null;
        for (int number = 0; number < TRIGGERED; number++) {
            MessageBuilder message =
                    Message.builder().body(Integer.toString(number)).priority(random.nextInt(8));
            last = queue.sendAsync(
                    (expires(number) ? message.timeToBeReceived(Duration.ofMillis(1 + random.nextInt(50))) : message)
                            .build());
        }
        last.join();
    }

    private static boolean expires(int number) {
        return number % 10 == 0;
    }
}
