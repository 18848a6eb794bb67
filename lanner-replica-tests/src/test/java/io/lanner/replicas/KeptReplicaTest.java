package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Keepsakes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** As for a lone queue manager: a replica's directory that a release wrote opens whole, Raft's log included. */
class KeptReplicaTest extends WithReplicas {
    private static final Path KEPT = Path.of("src", "test", "resources", "kept");

    static List<Path> directories() throws IOException {
        return Keepsakes.zipsIn(KEPT);
    }

    /** By way of a detachment, since as a replica it would need the ports that it had. */
    @ParameterizedTest
    @MethodSource("directories")
    void itOpensWithAllThatWasAgreed(Path zip) throws Exception {
        Keepsakes.unpack(zip, replicas.data(0));

        assertThat(lanner(0, "replica", "detach", "--others-are-gone")).contains("is a lone queue manager");
        new Keepsakes(
                        keep(Embedded.open(
                                replicas.data(0), EmbeddedOptions.defaults().withForwarding(false))),
                        "agreed")
                .check(replicas.data(0));
    }

    @Test
    @EnabledIfSystemProperty(
            named = "keep",
            matches = ".+",
            disabledReason = "-Dkeep=NAME writes a new format's directory")
    void aNewOneIsWritten() throws Exception {
        Path zip = KEPT.resolve(System.getProperty("keep") + ".zip");
        replicas.start(0, 1, 2);
        QueueManager manager = connect(0);
        manager.machines().invite();
        new Keepsakes(manager, "agreed").write();
        Replicas.eventually(() -> assertThat(manager.status().replicas()).allMatch(replica -> replica.lag() == 0));
        Keepsakes.pack(replicas.data(replicas.leader()), zip);

        assertThat(zip).isNotEmptyFile();
    }
}
