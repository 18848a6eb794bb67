package io.lanner.examples.purchasing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PurchasingAuditTest {
    private static final List<Purchasing.Row> ROWS =
            List.of(new Purchasing.Row(new Purchase("PO-1", "GEAR-40", 5), Status.ALLOCATED));
    private static final Answer ANSWER = new Answer("PO-1", Status.ALLOCATED);

    @Test
    void stockThatWasTakenTwiceIsFound() {
        assertThat(discrepancies(List.of(ANSWER), 2)).containsExactly("stock: expected {GEAR-40=7}, found {GEAR-40=2}");
    }

    @Test
    void aRequestWithoutARowIsFound() {
        assertThat(discrepancies(List.of(ANSWER, new Answer("PO-2", Status.OUT_OF_STOCK)), 7))
                .singleElement()
                .asString()
                .contains("PO-2");
    }

    private static List<String> discrepancies(List<Answer> answers, int gearsLeft) {
        return PurchasingAudit.of(ROWS, answers, Map.of("GEAR-40", 12), Map.of("GEAR-40", gearsLeft))
                .discrepancies();
    }
}
