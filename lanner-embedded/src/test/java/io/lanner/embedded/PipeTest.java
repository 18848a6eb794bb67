package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.client.Credential;
import io.lanner.client.Dialer;
import io.lanner.client.Transport;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.Engine;
import io.lanner.engine.Settings;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.Warden;
import io.lanner.engine.link.Uplink;
import io.lanner.net.JdkNotary;
import io.lanner.net.NetworkLoop;
import io.lanner.net.TlsNetwork;
import io.lanner.store.FileDisk;
import io.lanner.store.Geometry;
import io.lanner.store.Time;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs an engine on a clock of its own, since it takes a minute to find that a client has stopped reading. */
class PipeTest {
    private static final Bytes TOKEN = Bytes.of("a token".getBytes(UTF_8));

    private final AtomicLong skippedNs = new AtomicLong();
    private final NetworkLoop loop = new NetworkLoop();
    private final DiskThreads threads = new DiskThreads();
    private Engine engine;

    @BeforeEach
    void start(@TempDir Path store) {
        Time time = new Time() {
            @Override
            public long wallMs() {
                return Time.SYSTEM.wallMs();
            }

            @Override
            public long elapsedNs() {
                return Time.SYSTEM.elapsedNs() + skippedNs.get();
            }
        };
        Settings settings =
                new Settings("here", () -> "here", 0, TOKEN, QueueOptions.NO_QUOTA, Geometry.STANDARD, null);
        engine = CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                return new Engine(
                                        settings,
                                        new FileDisk(store),
                                        loop,
                                        threads.workers(loop),
                                        time,
                                        new SplittableRandom(1),
                                        new Uplink(new TlsNetwork(loop, List::of, () -> {}), new JdkNotary(), true),
                                        new Warden(Runnable::run, Runnable::run, event -> {}));
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        },
                        loop)
                .join();
    }

    @AfterEach
    void stop() throws IOException {
        loop.execute(engine::stop);
        engine.stopped().join();
        loop.close();
        threads.close();
        engine.close();
    }

    @Test
    void aClientThatIsBusyElsewhereKeepsItsLocks() {
        try (QueueManager busy = connect();
                QueueManager other = connect()) {
            MessageQueue queue = busy.createQueue("orders");
            numbers(2).forEach(queue::send);
            queue.receive(busy.begin());
            queue.receive(); // Nobody reads the reply to its acknowledgment.

            letTwoMinutesPass(other);

            assertThat(other.queue("orders").info().locked()).isEqualTo(1);
        }
    }

    @Test
    void aClientThatLeavesMuchUnreadIsDropped() {
        CountDownLatch goOn = new CountDownLatch(1);
        AtomicBoolean stuck = new AtomicBoolean();
        Dialer stalling = () -> line(new Transport() {
            private final Pipe pipe = new Pipe(engine, loop, Origin.EMBEDDED, engine.owner());

            @Override
            public void read(ByteBuffer into) throws IOException {
                if (stuck.get()) {
                    eventually(() -> goOn.getCount() == 0);
                }
                pipe.read(into);
            }

            @Override
            public void write(Bytes bytes) throws IOException {
                pipe.write(bytes);
            }

            @Override
            public void close() {
                pipe.close();
            }
        });
        try (QueueManager slow = QueueManager.over(stalling, PATIENCE, () -> {});
                QueueManager other = connect()) {
            MessageQueue queue = other.createQueue("orders");
            queue.send(new byte[1 << 20]);
            stuck.set(true);
            Caller<Message> receiver = Caller.start(slow.queue("orders")::receive);
            eventually(() -> queue.info().locked() == 1);

            letTwoMinutesPass(other);

            assertThat(queue.info().locked()).isZero();
            goOn.countDown();
            assertThat(receiver.result().bodySize()).isEqualTo(1 << 20);
        }
    }

    private void letTwoMinutesPass(QueueManager awake) {
        for (int i = 0; i < 120; i++) {
            skippedNs.addAndGet(TimeUnit.SECONDS.toNanos(1));
            awake.status(); // Makes the engine look at the clock.
        }
    }

    private QueueManager connect() {
        return QueueManager.over(
                () -> line(new Pipe(engine, loop, Origin.EMBEDDED, engine.owner())), PATIENCE, () -> {});
    }

    private static Dialer.Line line(Transport transport) {
        return new Dialer.Line(transport, Credential.NONE, true, OptionalInt.empty());
    }
}
