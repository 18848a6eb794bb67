package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.engine.Coverage.Event;
import java.nio.ByteBuffer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The promises are checked inside each run, by the {@link Ledger}. These assert that the runs were worth making. */
class SimulationTest {
    private static final int SEEDS = 100;

    private final Campaign campaign = new Campaign();

    @Test
    void thePromisesHoldThroughRandomFaultsOfEveryKind() {
        for (long seed = 1; seed <= SEEDS; seed++) {
            campaign.random(seed);
        }

        assertThat(Event.ON_ONE_MACHINE).allMatch(event -> campaign.coverage.of(event) > 0);
    }

    @ParameterizedTest
    @EnumSource
    void thePromisesHoldWhicheverChangeToTheDiskACrashCutsShort(CrashPoint.Kind kind) {
        long points = campaign.exhaustive(1, kind);

        assertThat(points).isGreaterThan(200);
        Event[] wanted = {
            Event.CHECKPOINT, Event.COMPACTION, Event.TORN_TAIL, Event.COLD_READ, Event.CRASH_WHILE_STARTING
        };
        assertThat(wanted).allMatch(event -> campaign.coverage.of(event) > 0);
    }

    @Test
    void aSeedGivesTheSameBytesOnDiskEachTime() {
        assertThat(filesAfter(7)).isEqualTo(filesAfter(7)).isNotEqualTo(filesAfter(8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"log-", "pages", "checkpoint", "cold-", "body-", SimulatedDisk.ITSELF})
    void aMissingSyncIsCaught(String kindOfFile) {
        assertThatThrownBy(() -> {
                    for (long seed = 1; seed <= SEEDS; seed++) {
                        Simulation simulation = Simulation.random(seed, campaign.coverage);
                        simulation.machine.disk.ignoreSyncsOf(kindOfFile);
                        Campaign.run(simulation, "random " + seed);
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageFindingMatch(
                        kindOfFile.equals(SimulatedDisk.ITSELF) || kindOfFile.equals("log-")
                                ? "is damaged|lost: |taken back|forgotten"
                                : kindOfFile + ".* is damaged")
                .hasMessageContaining("replay it with: torture/simulation random ");
    }

    private Map<String, ByteBuffer> filesAfter(long seed) {
        Simulation simulation = Simulation.random(seed, campaign.coverage);
        simulation.run();
        return simulation.machine.disk.contents();
    }
}
