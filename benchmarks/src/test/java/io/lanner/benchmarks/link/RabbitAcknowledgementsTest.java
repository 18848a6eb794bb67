package io.lanner.benchmarks.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RabbitAcknowledgementsTest {
    private final List<String> frames = new ArrayList<>();
    private final RabbitAcknowledgements acknowledgements =
            new RabbitAcknowledgements((tag, andAllBefore) -> frames.add((andAllBefore ? "up to " : "only ") + tag));

    private void take(long... tags) throws IOException {
        for (long tag : tags) {
            acknowledgements.add(tag);
        }
        acknowledgements.flush();
    }

    @Test
    void aCumulativeAcknowledgementStopsAtAGapAndResumesWhenItCloses() throws IOException {
        take(1, 2, 4);
        take(5, 3, 6);
        assertThat(frames).containsExactly("up to 2", "only 4", "up to 6");
    }
}
