package io.lanner.core.address;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MutatedAddressesTest {
    private static final int TEXTS_PER_SEED = 20_000;
    private static final String PUNCTUATION = "\\/;,:=$.[]@%?#+\"- \t\n0179aFıİſς";
    private static final List<GoodAddressesTest.Row> SAMPLES = GoodAddressesTest.rows();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void anyTextRoundTripsOrIsRefusedInOneLine(long seed) {
        var random = new Random(seed);
        int accepted = 0;
        for (int i = 0; i < TEXTS_PER_SEED; i++) {
            String text = mutated(random);
            try {
                accepted += roundTrips(text) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + ", text " + Quoting.quote(text), e);
            }
        }
        // Mutations that nearly always pass, or nearly always fail, would prove little.
        assertThat(accepted).isBetween(TEXTS_PER_SEED / 10, TEXTS_PER_SEED * 9 / 10);
    }

    private static boolean roundTrips(String text) {
        Address address;
        try {
            address = Address.parse(text);
        } catch (MessageQueueException e) {
            assertThat(e.code()).isIn(ErrorCode.ILLEGAL_QUEUE_PATH_NAME, ErrorCode.ILLEGAL_FORMAT_NAME);
            assertThat(e.getMessage()).doesNotContainPattern("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");
            return false;
        }
        assertThat(Address.parse(address.toString())).isEqualTo(address).hasToString(address.toString());
        return true;
    }

    private static String mutated(Random random) {
        var text = new StringBuilder(sample(random));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            String other = sample(random);
            switch (random.nextInt(6)) {
                case 0 -> text.delete(at, at + 1 + random.nextInt(4));
                case 1 -> text.insert(at, PUNCTUATION.charAt(random.nextInt(PUNCTUATION.length())));
                case 2 -> text.insert(at, (char) random.nextInt(0x10000));
                case 3 -> text.replace(at, text.length(), other.substring(random.nextInt(other.length())));
                case 4 -> text.append(',').append(other);
                default -> text.setLength(at);
            }
        }
        return text.toString();
    }

    private static String sample(Random random) {
        return SAMPLES.get(random.nextInt(SAMPLES.size())).text();
    }
}
