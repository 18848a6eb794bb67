package io.lanner.engine.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.MessageQueueException;
import io.lanner.store.Time;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final Throttle throttle = new Throttle(new Time() {
        @Override
        public long wallMs() {
            return 0;
        }

        @Override
        public long elapsedNs() {
            return nowNs;
        }
    });

    private long nowNs;

    @Test
    void anHourAllowsFewGuessesAtOneName() {
        int guesses = 0;
        for (; nowNs < Duration.ofHours(1).toNanos(); nowNs += 100_000_000) {
            throttle.forgetOld();
            guesses += guess("alice", "10.0.0.1") ? 1 : 0;
        }

        assertThat(guesses).isEqualTo(17);
        assertThat(guess("bob", "10.0.0.1")).isTrue();
        assertThat(guess("alice", "10.0.0.2")).isTrue();
    }

    @Test
    void oneAddressCannotTryManyNames() {
        assertThat(IntStream.range(0, 1000).filter(user -> guess("user" + user, "10.0.0.1")))
                .hasSize(100);
    }

    @Test
    void manyAddressesCannotTryOneNameNorLockItOutWhereItIsKnown() {
        throttle.onSuccess("alice", "home");

        assertThat(IntStream.range(0, 1000).filter(host -> guess("alice", "host" + host)))
                .hasSize(100);
        assertThat(guess("alice", "home")).isTrue();
    }

    private boolean guess(String user, String address) {
        try {
            throttle.check(user, address);
            throttle.charge(user, address);
            return true;
        } catch (MessageQueueException wait) {
            return false;
        }
    }
}
