package io.lanner.core.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PropertiesTest {
    private final Samples samples = new Samples(3);

    @Test
    void propertiesDecodeToWhatWasEncoded() {
        for (int round = 0; round < 200; round++) {
            Properties properties = samples.properties();

            Samples.assertSame(Properties.decode(properties.encode()), properties);
        }
    }

    @Test
    void unsetPropertiesTakeNoRoom() {
        assertThat(Properties.NONE.encode().length()).isZero();
    }

    @Test
    void aPropertyFromALaterVersionIsSkipped() {
        Properties known = samples.properties();
        Bytes mixed = new Encoder(8)
                .putByte(200)
                .putShort(4)
                .putInt(9)
                .putRaw(known.encode())
                .bytes();

        Samples.assertSame(Properties.decode(mixed), known);
    }

    @Test
    void theQueueManagersCheckRefusesExactlyWhatAReceiverWould() {
        for (int round = 0; round < 10_000; round++) {
            Bytes garbled = samples.garble(samples.properties().encode());

            assertThat(Samples.isRefused(() -> Properties.check(garbled)))
                    .isEqualTo(Samples.isRefused(() -> Properties.decode(garbled)));
        }
    }

    @Test
    void aValueTooLongForItsLengthFieldIsRefused() {
        Properties properties =
                new Properties("", "", "", "", "", 0, 0, Bytes.of(new byte[1 << 16]), Map.of(), Bytes.EMPTY);

        assertThat(catchThrowableOfType(MessageQueueException.class, properties::encode)
                        .code())
                .isEqualTo(ErrorCode.MESSAGE_TOO_LARGE);
    }
}
