package io.lanner.examples.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.examples.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class OrdersExampleTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(printed, true, UTF_8);

    @Test
    void aStalledStageHoldsUpNoOtherAndASecondWorkerSharesItsBacklog() throws Exception {
        CountDownLatch twoWorkers = new CountDownLatch(2);
        MailServer stalled = order -> {
            twoWorkers.countDown();
            twoWorkers.await();
        };

        int status = Main.run(new OrdersExample(new SimulatedGateway(), stalled), out);

        assertThat(printed.toString(UTF_8))
                .contains("card 0, mail 20, fulfilment 0", "  mail 1       A-", "  mail 2       A-");
        assertThat(status).isZero();
    }

    @Test
    void aGatewayThatIgnoresKeysChargesTwiceAndFailsTheAudit() throws Exception {
        CardGateway forgetful = new SimulatedGateway() {
            @Override
            public synchronized boolean charge(String idempotencyKey, Order order) throws IOException {
                return super.charge(UUID.randomUUID().toString(), order);
            }
        };

        int status = Main.run(new OrdersExample(forgetful, order -> {}), out);

        assertThat(printed.toString(UTF_8))
                .contains("DO NOT balance", "cents charged for A-108: expected [4100], found [4100, 4100]");
        assertThat(status).isEqualTo(1);
    }
}
