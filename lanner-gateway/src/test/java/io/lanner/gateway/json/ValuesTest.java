package io.lanner.gateway.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ValuesTest {
    @Test
    void aLongDurationIsReadAsItIsWritten() {
        Duration duration = Duration.ofDays(12).plusMillis(1);
        assertThat(Values.duration(Values.format(duration))).isEqualTo(duration);
    }

    @Test
    void aDurationThatWouldOverflowIsRefused() {
        assertThatThrownBy(() -> Values.duration("999999999999999999d")).hasMessageContaining("too long");
    }
}
