package io.lanner.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.MachineInfo;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Data that a release wrote opens whole in every later one. No file in {@link #KEPT} is ever changed or removed. */
class KeptDataTest {
    private static final Path KEPT = Path.of("src", "test", "resources", "kept-data");

    /** Each pins a segment, until it is moved to a cold one. */
    private static final int STRAGGLERS = 12;

    @TempDir
    Path home;

    static List<Path> directories() throws IOException {
        return Keepsakes.zipsIn(KEPT);
    }

    @ParameterizedTest
    @MethodSource("directories")
    void itOpensWithAllThatWasInItsCheckpointAndItsLog(Path zip) throws Exception {
        Path data = home.resolve("shop");
        Keepsakes.unpack(zip, data);

        assertThat(Repair.check(data, bytes -> {}).isWhole()).isTrue();
        try (QueueManager shop = Embedded.open(data, EmbeddedOptions.defaults().withForwarding(false))) {
            assertThat(shop.machines().list()).extracting(MachineInfo::name).containsExactlyInAnyOrder("shop", "depot");
            assertThat(Keepsakes.labels(shop.queue("arrived"))).containsExactly("checkpointed", "logged");
            assertThat(shop.outgoing().browse("depot/private$/arrived").map(Message::label))
                    .containsExactly("checkpointed waits", "logged waits");
            assertThat(Keepsakes.labels(shop.queue("stragglers")))
                    .isEqualTo(IntStream.range(0, STRAGGLERS)
                            .mapToObj(Integer::toString)
                            .toList());
            new Keepsakes(shop, "checkpointed").check(data);
            new Keepsakes(shop, "logged").check(data);
        }
    }

    @Test
    @EnabledIfSystemProperty(
            named = "keep",
            matches = ".+",
            disabledReason = "-Dkeep=NAME writes a new format's directory")
    void aNewOneHasEveryKindOfFile() throws Exception {
        Path data = home.resolve("shop");
        Path zip = KEPT.resolve(System.getProperty("keep") + ".zip");
        try (QueueManager shop = Embedded.open(data, EmbeddedOptions.defaults().withName("shop"))) {
            shop.createQueue("arrived", QueueOptions.transactional());
            try (QueueManager depot = Embedded.open(
                    home.resolve("depot"), EmbeddedOptions.defaults().withName("depot"))) {
                depot.createQueue("arrived", QueueOptions.transactional());
                depot.machines().join(shop.machines().invite());
                shop.queue("depot/private$/arrived").send("delivered");
                depot.queue("arrived").receive();
                await().until(() -> shop.outgoing().list().get(0).count() == 0);
            }
            shop.outgoing().pause("depot/private$/arrived");
            fill(shop, "checkpointed");
            MessageQueue traffic = shop.createQueue("traffic");
            MessageQueue stragglers = shop.createQueue("stragglers");
            for (int round = 0; round < STRAGGLERS; round++) {
                stragglers.send("", Integer.toString(round));
                for (int i = 0; i < 16; i++) {
                    traffic.send(new byte[1 << 19]);
                    traffic.receive();
                }
            }
            await().until(() -> files(data).anyMatch(name -> name.startsWith("cold-")));
        }
        try (QueueManager shop = Embedded.open(data)) {
            fill(shop, "logged");
            shop.createQueue("last"); // It returns once all before it is on disk.
            Keepsakes.pack(data, zip);
        }

        assertThat(files(data).map(name -> name.replaceAll("-.*", "")))
                .contains("log", "cold", "body", "pages", "checkpoint");
    }

    private void fill(QueueManager shop, String prefix) throws Exception {
        new Keepsakes(shop, prefix).write();
        shop.queue("depot/private$/arrived").send("", prefix + " waits");
        try (QueueManager depot = Embedded.open(home.resolve("depot"))) {
            depot.queue("shop/private$/arrived").send("", prefix);
            await().until(() -> Keepsakes.labels(shop.queue("arrived")).contains(prefix));
        }
    }

    private static Stream<String> files(Path data) {
        return Stream.of(data.resolve("store").toFile().list());
    }
}
