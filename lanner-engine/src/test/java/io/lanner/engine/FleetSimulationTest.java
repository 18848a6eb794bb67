package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FleetSimulationTest {
    @Test
    void thePromisesHoldBetweenMachinesThroughRandomFaults() {
        Campaign campaign = new Campaign();

        LongStream.rangeClosed(1, 600).forEach(campaign::fleet);

        for (Coverage.Event event : Coverage.Event.BETWEEN_MACHINES) {
            assertThat(campaign.coverage.of(event)).as(event.name()).isPositive();
        }
    }

    @Test
    void everyMessageHasOneEndAndTheTracesThatItsTermsAskFor() {
        Campaign campaign = new Campaign();
        LongStream.rangeClosed(1, 400).forEach(campaign::fate);

        assertThat(Coverage.Event.FATES).allMatch(event -> campaign.coverage.of(event) > 0);
    }

    @Test
    void aSeedReplaysExactly() {
        for (int seed = 1; seed <= 20; seed++) {
            FleetSimulation first = new FleetSimulation(seed, new Coverage());
            FleetSimulation second = new FleetSimulation(seed, new Coverage());
            first.run();
            second.run();

            assertThat(second.fleet.nowNs).isEqualTo(first.fleet.nowNs);
            assertThat(second.fleet.sites.get(0).backup())
                    .isEqualTo(first.fleet.sites.get(0).backup());
        }
    }

    @Test
    void aDestinationThatAcknowledgesWithoutSyncingIsCaught() {
        assertThatThrownBy(() -> {
                    for (int seed = 1; seed <= 2000; seed++) {
                        FleetSimulation simulation = new FleetSimulation(4L * seed + 3, new Coverage());
                        simulation.afterSetUp =
                                () -> simulation.fleet.sites.get(2).machine.disk.ignoreSyncsOf("log-");
                        try {
                            simulation.run();
                        } catch (AssertionError e) {
                            // Such a disk also leaves damage, which stops the start; that is not the check in question.
                            if (e.getMessage().matches("(lost|a false alarm).*")) {
                                throw e;
                            }
                        }
                    }
                })
                .isInstanceOf(AssertionError.class);
    }
}
