package io.lanner.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Bodies bodies = Bodies.of("mix");
    private final Bodies.Source source = bodies.source(0);
    private final List<byte[]> sent =
            Stream.generate(() -> source.next().clone()).limit(4).toList();
    private final Ledger ledger = new Ledger(bodies, 1);

    private void receive(int... sequences) {
        Consumer<byte[]> receiver = ledger.newReceiver();
        for (int sequence : sequences) {
            receiver.accept(sent.get(sequence));
        }
    }

    @Test
    void receiversMayShareTheMessages() {
        receive(1, 3);
        receive(0, 2);
        assertThat(ledger.verify(4)).isEqualTo(4);
    }

    @Test
    void aLossInTheMiddleIsCaught() {
        receive(0, 1, 3);
        assertThatThrownBy(() -> ledger.verify(4)).hasMessage("message 2 of sender 0 was lost");
    }

    @Test
    void aLossAtTheEndIsCaught() {
        receive(0, 1, 2);
        assertThatThrownBy(() -> ledger.verify(4)).hasMessage("message 3 of sender 0 was lost");
    }

    @Test
    void aDuplicateIsCaught() {
        assertThatThrownBy(() -> receive(0, 1, 1)).hasMessage("message 1 of sender 0 was duplicated");
    }

    @Test
    void aDuplicateAcrossReceiversCannotHideALoss() {
        receive(0, 1);
        receive(1, 3);
        assertThatThrownBy(() -> ledger.verify(4)).hasMessage("message 1 of sender 0 was duplicated");
    }

    @Test
    void aReorderingIsCaught() {
        assertThatThrownBy(() -> receive(0, 2, 1)).hasMessage("message 1 of sender 0 was reordered");
    }

    @Test
    void aChangedByteIsCaught() {
        sent.get(1)[1000]++;
        assertThatThrownBy(() -> receive(0, 1)).hasMessageContaining("damaged");
    }
}
