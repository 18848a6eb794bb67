package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A tenth of what {@code torture/crowd} does. */
class CrowdTest extends SpawningTest {
    private static final int COUNT = 500;

    @Test
    void everyWaiterInACrowdIsServedOverEitherGateway() throws Exception {
        serve("--amqp-port", "0");

        for (Crowd.Protocol protocol : Crowd.Protocol.values()) {
            try (Crowd crowd = new Crowd(data, new Gateways(data), protocol)) {
                crowd.gather(COUNT);
                crowd.checkThatAllAreServed();
            }
            assertThat(new Run(data, "peek", "q", "--all").ok()).isEmpty();
        }
    }
}
