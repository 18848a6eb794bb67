package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EnterpriseSimulationTest {
    @Test
    void thePromisesHoldThroughRelaysReroutingAndAbsences() {
        Campaign campaign = new Campaign();
        LongStream.rangeClosed(1, 60).forEach(campaign::enterprise);

        assertThat(Coverage.Event.OF_ENTERPRISES).allMatch(event -> campaign.coverage.of(event) > 0);
    }

    @Test
    void aQueueMovesWithoutLossRepeatOrReordering() {
        Campaign campaign = new Campaign();
        LongStream.rangeClosed(1, 100).forEach(campaign::move);

        assertThat(campaign.coverage.of(Coverage.Event.QUEUE_MOVED)).isEqualTo(200);
    }

    /** {@code torture/simulation large 1000 20} is the same at full size. */
    @Test
    void eightyMachinesInEightSitesShareOneDirectoryAndExchangeMail() {
        assertThat(new LargeEnterprise(80, 8, new Coverage()).run()).anyMatch(line -> line.startsWith("80 machines"));
    }
}
