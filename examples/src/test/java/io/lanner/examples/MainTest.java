package io.lanner.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    @TempDir
    Path scratch;

    @Test
    void ordersAreChargedForWhatIsShippedAndLeaveNoFiles() throws Exception {
        Program orders = Program.run(scratch, Main.class, "orders");

        assertThat(orders.output())
                .contains("A-103 is stopped", "A-105 is declined")
                .containsSubsequence(
                        "the gateway charged A-108, and its answer was lost",
                        "A-108 is tried again",
                        "20 orders stored: 18 shipped, 2 refused.",
                        "Goods shipped: $926.50. Cards charged: $926.50.",
                        "The books balance.");
        assertThat(orders.status()).isZero();
        assertThat(orders.home()).isEmptyDirectory();
    }

    @Test
    void purchasesMadeDuringAnOutageTakeStockOnceAndLeaveNoFiles() throws Exception {
        Program purchasing = Program.run(scratch, Main.class, "purchasing");

        assertThat(purchasing.output())
                .containsSubsequence(
                        "rolls back PO-1",
                        "4 rows, and 4 requests wait",
                        "switched on. Stock: {BOLT-M8=500, GEAR-40=12}",
                        "has seen PO-2, and repeats: ALLOCATED",
                        "records PO-3 as OUT_OF_STOCK",
                        "answered. Stock: {BOLT-M8=300, GEAR-40=7}",
                        "The books balance.");
        assertThat(purchasing.status()).isZero();
        assertThat(purchasing.home()).isEmptyDirectory();
    }

    @Test
    void anUnknownNameListsTheExamples() throws Exception {
        Program unknown = Program.run(scratch, Main.class, "order");

        assertThat(unknown.output()).contains("orders, purchasing or shards");
        assertThat(unknown.status()).isEqualTo(2);
    }

    @Test
    void eachAccountIsBookedInOrderByOneLedgerWhileAnotherIsOff() throws Exception {
        Program shards = Program.run(scratch, Main.class, "shards");

        assertThat(shards.output())
                .containsPattern("With ledger-2 off, [12]\\d of 30 accounts")
                .contains("The books balance.");
        assertThat(shards.status()).isZero();
    }
}
