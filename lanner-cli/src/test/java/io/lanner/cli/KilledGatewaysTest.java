package io.lanner.cli;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KilledGatewaysTest extends SpawningTest {
    /** It picks the sizes and how far each run gets. The threads' timing is not replayed. */
    private static final long SEED = Long.getLong("seed", new Random().nextLong());

    private static final int KILLS = Integer.getInteger("kills", 3);

    @Test
    void whatWasConfirmedOverAmqpOrHttpHoldsThroughKills() throws Exception {
        new Run(data, "queue", "create", "moved").ok();
        Random random = new Random(SEED);
        Ledger ledger = new Ledger();
        try {
            for (int kill = 0; kill < KILLS; kill++) {
                Process server = serve("--amqp-port", "0");
                new Traffic(new Gateways(data), ledger, random).killAfter(random.nextInt(1000), server);
            }

            ledger.check(bodiesIn("q"), bodiesIn("moved"));
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("with -Dseed=" + SEED + ": " + e.getMessage(), e);
        }
    }

    private List<String> bodiesIn(String queue) {
        return new Run(data, "peek", queue, "--all").ok().lines().toList();
    }
}
