package io.lanner.core.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.MessageId;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
    private final Samples samples = new Samples(2);

    @Test
    void anEnvelopeDecodesToWhatWasEncoded() {
        for (int round = 0; round < 200; round++) {
            Envelope envelope = samples.envelope();

            Samples.assertSame(Envelope.decode(envelope.encode()), envelope);
        }
    }

    @Test
    void theBytesThatAreStoredDoNotChange() {
        Envelope envelope = new Envelope(
                new MessageId(new UUID(1, 2), 3),
                4,
                5,
                true,
                0,
                Terms.PLAIN,
                Sender.OWNER,
                Bytes.EMPTY,
                1,
                Bytes.of(new byte[] {6, 7}),
                Bytes.of(new byte[] {8}));

        assertThat(envelope.encode().toArray())
                .asHexString()
                .isEqualTo("01010500 0000000000000001 0000000000000002 00000003 0000000000000004 00000001 0002 0607 08"
                        .replace(" ", ""));
    }

    @Test
    void aGarbledEnvelopeIsRefusedOrMeansExactlyItsBytes() {
        for (int round = 0; round < 10_000; round++) {
            Bytes garbled = samples.garble(samples.envelope().encode());

            if (!Samples.isRefused(() -> Envelope.decode(garbled))) {
                assertThat(Envelope.decode(garbled).encode().toArray()).isEqualTo(garbled.toArray());
            }
        }
    }
}
