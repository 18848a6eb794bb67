package io.lanner.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatheringTest {
    private static final long SYNC_NS = 1_000_000;

    private long nowNs;

    private final Gathering gathering = new Gathering(new Time() {
        @Override
        public long wallMs() {
            return 0;
        }

        @Override
        public long elapsedNs() {
            return nowNs;
        }
    });

    private void answer(int waiters, long syncNs) {
        IntStream.range(0, waiters).forEach(any -> gathering.onWaiter(true));
        gathering.onClosed();
        gathering.onAllDurable(syncNs);
    }

    @Test
    void itEndsWhenAllWhoWereAnsweredAreBack() {
        answer(2, SYNC_NS);

        gathering.onWaiter(true);
        assertThat(gathering.untilNs()).isPositive();
        gathering.onWaiter(true);
        assertThat(gathering.untilNs()).isZero();
    }

    @Test
    void aTrickleHoldsItUpForHalfASyncAtMost() {
        answer(100, SYNC_NS);
        assertThat(gathering.untilNs()).isEqualTo(SYNC_NS / 4);

        for (; nowNs < SYNC_NS; nowNs += SYNC_NS / 10) {
            gathering.onWaiter(true);
        }
        assertThat(gathering.untilNs()).isEqualTo(SYNC_NS / 2);
    }

    @Test
    void onAQuickDiskNobodyIsWaitedFor() {
        answer(100, 0);

        assertThat(gathering.untilNs()).isZero();
    }
}
