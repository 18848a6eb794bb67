package io.lanner.examples.purchasing;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.examples.Program;
import io.lanner.examples.purchasing.CrashingPurchasing.Life;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
    private static final String BOTH_PREPARED = "Prepared at the start: 1 in the queues, 1 in the database";

    @TempDir
    Path scratch;

    @Test
    void aCrashAfterTheDecisionKeepsBothRowAndRequest() throws Exception {
        assertThat(recoverFrom(Life.DIE_AFTER_THE_DECISION)).contains(BOTH_PREPARED, "Rows: 1, requests: 1");
    }

    @Test
    void aCrashBeforeTheDecisionKeepsNeither() throws Exception {
        assertThat(recoverFrom(Life.DIE_BEFORE_THE_DECISION)).contains(BOTH_PREPARED, "Rows: 0, requests: 0");
    }

    private String recoverFrom(Life crash) throws Exception {
        Program crashed = live(crash);
        assertThat(crashed.status()).as(crashed.output()).isEqualTo(FatalResource.EXIT_STATUS);
        Program recovered = live(Life.RECOVER);
        assertThat(recovered.status()).as(recovered.output()).isZero();
        return recovered.output();
    }

    private Program live(Life life) throws Exception {
        return Program.run(
                scratch, CrashingPurchasing.class, scratch.resolve("machines").toString(), life.name());
    }
}
