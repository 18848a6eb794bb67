package io.lanner.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Selector;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.engine.access.Origin;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateTest {
    private static final Message PLAIN = Message.builder().label("plain").build();

    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final CompletableFuture<MessageQueueException> lost = new CompletableFuture<>();
    private Host host;
    private QueueManager manager;
    private MessageQueue queue;
    private Gates gates;
    private Gate gate;

    @BeforeEach
    void start(@TempDir Path directory) {
        host = Host.start(directory, EmbeddedOptions.defaults());
        manager = host.connect();
        queue = manager.createQueue("q");
        gates = new Gates(host);
        gate = gates.open(host.inside().engine().owner(), Origin.EMBEDDED, thread, lost::complete);
    }

    @AfterEach
    void stop() {
        manager.close();
        host.close();
        thread.shutdown();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The inner one is joined too.
    private <T> T await(Supplier<CompletableFuture<T>> work) {
        return CompletableFuture.supplyAsync(work, thread)
                .thenCompose(result -> result)
                .join();
    }

    @Test
    void bodiesOfEverySizeAroundTheLimitsArriveWhole() {
        int part = Protocol.BODY_PART_BYTES;
        for (int size : new int[] {0, 1, 4 * part, 4 * part + 1, 5 * part, 5 * part + 1, 9 * part - 1}) {
            byte[] body = new byte[size];
            new Random(size).nextBytes(body);
            await(() -> {
                Upload upload = gate.upload();
                for (int at = 0; at < size; at += 70_000) {
                    upload.write(new Bytes(body, at, Math.min(70_000, size - at)));
                }
                Work work = gate.begin();
                work.send("q", PLAIN, upload);
                work.send("q", PLAIN, Bytes.of(body));
                return work.commit();
            });
            assertThat(Arrays.mismatch(queue.receive().bodyBytes(), body)).isEqualTo(-1);
            assertThat(Arrays.mismatch(queue.receive().bodyBytes(), body)).isEqualTo(-1);
        }
    }

    @Test
    void aKeyIsSharedWithTheClientAndARepeatChangesNothing() {
        MessageId first = queue.sendOnce("key", "first");

        Work.Receipt receipt = await(() -> {
            Work work = gate.beginBatch();
            work.onlyOnce("q", "key", work.send("q", PLAIN, Bytes.EMPTY));
            return work.commit();
        });

        assertThat(receipt.earlier()).isEqualTo(first);
        assertThat(queue).hasSize(1);
    }

    @Test
    void closingKeepsWhatWasAcknowledgedAndReturnsTheRest() {
        List.of("taken", "unseen", "held").forEach(queue::send);
        List<Found> held = await(() -> gate.receive("q", Selector.FRONT, 3, 0).result());

        await(() -> {
            CompletableFuture<?> unused = gate.acknowledge(held.subList(0, 1));
            gate.giveBack(held.subList(1, 2), false);
            return gate.close();
        });

        assertThat(queue)
                .extracting(message -> message.bodyText() + message.deliveryCount())
                .containsExactly("unseen1", "held2");
        assertThat(lost).isNotDone();
        Awaitility.await().until(() -> manager.status().connections() == 1);
    }

    @Test
    void halfSentBodiesTakeBoundedMemoryInAll() {
        await(() -> {
            List<Upload> uploads = Stream.generate(gate::upload).limit(97).toList();
            Bytes mebibyte = Bytes.of(new byte[1 << 20]);
            uploads.stream().skip(1).forEach(upload -> upload.write(mebibyte));
            assertThatThrownBy(() -> uploads.get(0).write(mebibyte)).hasMessageContaining("96 MiB");
            uploads.get(1).discard();
            uploads.get(0).write(mebibyte);
            return gate.close();
        });
    }

    @Test
    void aStopEndsWaitingReadsAndSaysSo() {
        Gate.Read read =
                await(() -> CompletableFuture.completedFuture(gate.receive("q", Selector.FRONT, 1, Long.MAX_VALUE)));

        host.close();

        assertThatThrownBy(read.result()::join).hasCauseInstanceOf(MessageQueueException.class);
        assertThat(lost.join().code()).isEqualTo(ErrorCode.SERVICE_NOT_AVAILABLE);
    }
}
