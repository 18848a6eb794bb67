package io.lanner.connectors.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class VoidedTest {
    @Test
    void numbersInARowTakeOnePlace() {
        Voided voided = new Voided();
        voided.add(3);
        LongStream.range(10, 1000).forEach(voided::add);

        Voided stored = new Voided(new Decoder(voided.encode(new Encoder(64)).bytes()));

        assertThat(LongStream.of(1, 3, 4, 9, 10, 999, 1000).filter(stored::has)).containsExactly(3L, 10L, 999L);
    }

    @Test
    void aNumberFromBeforeWhatIsKeptIsNotGuessedAt() {
        Voided voided = new Voided();
        LongStream.rangeClosed(1, 65).forEach(run -> voided.add(2 * run));

        assertThat(voided.has(4)).isTrue();
        assertThatThrownBy(() -> voided.has(2)).hasMessageContaining("too old");
    }
}
