package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.ConnectOptions;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.QueueOptions;
import io.lanner.core.ReplicaInfo;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.server.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MembersTest extends WithReplicas {
    private static final byte[] LARGE = new byte[3 << 20];

    static {
        new Random(1).nextBytes(LARGE);
    }

    @Test
    void aLoneQueueManagerGainsReplicasOutlivesItsMachineAndBecomesLoneAgain() throws IOException {
        UUID id;
        try (QueueManager lone =
                Embedded.open(replicas.data(1), EmbeddedOptions.defaults().withName("store-7"))) {
            id = lone.status().id();
            lone.createQueue("orders").send(LARGE, "before");
        }
        String token = Files.readString(replicas.data(1).resolve("owner.token")).strip();
        replicas.start(0, 1, 2);
        QueueManager manager = connect(0);
        manager.queue("orders").send("", "among three");
        replicas.awaitFollowing(0, manager);
        replicas.awaitFollowing(2, manager);
        assertThat(token()).isEqualTo(token);

        // The last replica is at an address of its own, and the others' lists stay as they were.
        replicas.stop(1);
        replicas.list(0, 2, 3);
        replicas.start(3);
        replicas.makeLeader(3, manager);
        manager.queue("orders").send("", "after");
        assertThat(manager.status().replicas())
                .extracting(ReplicaInfo::address)
                .containsExactlyInAnyOrder(
                        replicas.addresses.get(0), replicas.addresses.get(2), replicas.addresses.get(3));
        manager.close();
        replicas.close();

        assertThatThrownBy(() -> Embedded.open(replicas.data(3))).hasMessageContaining("is one replica of several");
        assertThat(lanner(3, "replica", "detach")).contains("--others-are-gone");
        assertThat(lanner(3, "replica", "detach", "--others-are-gone")).contains("is a lone queue manager");
        try (QueueManager lone = Embedded.open(replicas.data(3))) {
            assertThat(lone.status().id()).isEqualTo(id);
            assertThat(lone.queue("orders").receive().bodyBytes()).isEqualTo(LARGE);
            assertThat(drain(lone.queue("orders"))).containsExactly("among three", "after");
        }
    }

    @Test
    void aReplicaWhoseCheckpointIsDamagedGetsACopyWhileABodyIsOnItsWay() throws IOException {
        replicas.start(0, 1, 2);
        QueueManager manager = connect(0);
        MessageQueue orders = manager.createQueue("orders", QueueOptions.transactional());
        orders.send("", "first");
        int follower = (replicas.leader() + 1) % 3;
        replicas.awaitFollowing(follower, manager);
        replicas.stop(follower);
        Files.write(replicas.data(follower).resolve("store/checkpoint"), new byte[100]);

        try (Transaction transaction = manager.begin()) {
            orders.send(LARGE, "second", transaction);
            manager.status();
            replicas.start(follower);
            Replicas.eventually(() ->
                    assertThat(complaints.errors).singleElement().asString().contains("gives way to a copy"));
            complaints.errors.clear();
            replicas.awaitFollowing(follower, manager);
            transaction.commit();
        }
        replicas.makeLeader(follower, manager);

        assertThat(orders.receive().label()).isEqualTo("first");
        assertThat(orders.receive().bodyBytes()).isEqualTo(LARGE);
    }

    @Test
    void aBackupOfTheLeaderRestoresAsALoneQueueManager() {
        replicas.start(0, 1, 2);
        connect(0).createQueue("orders").send("", "kept");
        int leader = replicas.leader();
        String backup = home.resolve("backup").toString();

        assertThat(lanner((leader + 1) % 3, "data", "backup", backup)).contains("run this on the leader");
        assertThat(lanner(leader, "data", "backup", backup)).doesNotContain("lanner:");
        assertThat(lanner(4, "data", "restore", backup)).doesNotContain("lanner:");
        try (QueueManager lone = Embedded.open(replicas.data(4))) {
            assertThat(drain(lone.queue("orders"))).containsExactly("kept");
        }
    }

    @Test
    void noGroupIsFoundedWithAnotherSecretAndTheCallerIsToldSo() throws IOException {
        replicas.start(0, 1);
        replicas.flags.put(
                Setting.REPLICA_SECRET_FILE,
                Files.writeString(home.resolve("other"), "what an outsider has guessed")
                        .toString());
        replicas.start(2);

        Replicas.eventually(() -> assertThatThrownBy(() -> QueueManager.connect(
                        replicas.data(0), ConnectOptions.defaults().withReconnectTimeout(Duration.ZERO)))
                .hasMessageContaining(replicas.addresses.get(2) + " is missing: it has another secret"));
    }

    @Test
    void oneQueueManagersDataIsNeverOverwrittenWithAnothers() {
        Stream.of(0, 1).forEach(replica -> Embedded.open(replicas.data(replica)).close());
        replicas.start(0, 1, 2);
        Replicas.eventually(() -> assertThatThrownBy(() -> QueueManager.connect(
                        replicas.data(2), ConnectOptions.defaults().withReconnectTimeout(Duration.ZERO)))
                .hasMessageContaining("both hold a queue manager's data"));

        replicas.close();
        replicas.list(0, 2, 3);
        replicas.start(0, 2, 3);
        replicas.leader();
        replicas.list(0, 1, 2);
        replicas.start(1);

        assertThatThrownBy(() -> replicas.server(1).awaitStop()).hasMessageContaining("holds a queue manager's data");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a:1,b:1     | a:1 | list three or five
            a:1,A:1,b:1 | a:1 | stands twice
            a,b:1,c:1   | b:1 | cannot be dialled
            a:1,b:1,c:1 | d:1 | is not among the replicas
            a:1,b:1,c:1 | a:1 | holds fewer than 16 characters
            """)
    void aMistakenSettingIsNamedAndLeavesNoFiles(String all, String own, String complaint) throws IOException {
        String secret = Files.writeString(home.resolve("short"), "short").toString();

        assertThat(lanner(
                        0,
                        "serve",
                        "--name",
                        "n",
                        "--replicas",
                        all,
                        "--replica-address",
                        own,
                        "--replica-secret-file",
                        secret))
                .contains(complaint);
        assertThat(replicas.data(0)).doesNotExist();
    }
}
