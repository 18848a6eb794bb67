package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.replicas.History.Outcome;
import io.lanner.replicas.History.Part;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
    /** Transaction 1 has three parts and was acknowledged, 2 has one and was refused, 3 has two and is unknown, and 4 is like 1 with one. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.0 1.1 1.2 4.0             |
            1.1 1.0 1.2 3.0 3.1 4.0     |
            1.0 1.1 1.2                 | lost: 7 4 1
            1.0 1.2 4.0                 | partial: 7 1 3
            1.0 1.1 1.2 3.1 4.0         | partial: 7 3 2
            1.0 1.1 1.1 1.2 4.0         | repeated: 7 1 1
            1.0 1.1 4.0 1.2             | reordered: 7 1 2
            1.0 1.1 1.2 2.0 4.0         | refused and delivered: 7 2 1
            1.0 1.1 1.2 4.0 5.0         | never sent: 7 5 0
            """)
    void namesEachKindOfFault(String received, String fault) {
        History history = new History();
        history.onSent(7, 1, 3, Outcome.ACKNOWLEDGED);
        history.onSent(7, 2, 1, Outcome.REFUSED);
        history.onSent(7, 3, 2, Outcome.UNKNOWN);
        history.onSent(7, 4, 1, Outcome.ACKNOWLEDGED);
        Stream.of(received.split(" ")).forEach(part -> history.onReceived(Part.of("7 " + part.replace('.', ' '))));

        assertThat(history.faults()).isEqualTo(fault == null ? List.of() : List.of(fault));
    }
}
