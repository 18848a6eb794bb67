package io.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaceTest {
    /** Each entry is a run and a number, and the result is where the store stands after them. */
    @ParameterizedTest
    @CsvSource({
        "7.0 7.1 7.2, 7.2",
        "7.1 7.2, 0.0",
        "7.0 7.1 7.3 7.4, 7.1",
        "7.0 7.1 9.0 7.2, 9.0",
        "7.0 9.0 7.1 9.1 7.2, 9.1"
    })
    void aBatchCountsOnlyAfterAllOfItsRunAndBeforeAnyOtherOpens(String entries, String expected) {
        Place place = Place.origin(UUID.randomUUID());
        for (String entry : entries.split(" ", -1)) {
            place = Place.of(place.after(
                            place.index() + 1,
                            new Batch(entry.charAt(0) - '0', entry.charAt(2) - '0', ByteBuffer.allocate(0)))
                    .toMark());
        }

        assertThat(place.run() + "." + place.batches()).isEqualTo(expected);
    }
}
