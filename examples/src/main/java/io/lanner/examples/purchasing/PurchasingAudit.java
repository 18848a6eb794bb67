package io.lanner.examples.purchasing;

import io.lanner.examples.Audit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds purchasing's rows against inventory's answers and stock. */
final class PurchasingAudit {
    private PurchasingAudit() {}

    /** Rows and answers are sorted by number. */
    static Audit of(
            List<Purchasing.Row> rows,
            List<Answer> answers,
            Map<String, Integer> openingStock,
            Map<String, Integer> closingStock) {
        Audit audit = new Audit();
        audit.compare(
                "inventory's answers",
                rows.stream()
                        .map(row -> new Answer(row.purchase().number(), row.status()))
                        .toList(),
                answers);

        Map<String, Integer> expectedStock = new TreeMap<>(openingStock);
        for (Purchasing.Row row : rows) {
            if (row.status() == Status.ALLOCATED) {
                expectedStock.merge(row.purchase().part(), -row.purchase().quantity(), Integer::sum);
            }
        }
        audit.compare("stock", expectedStock, closingStock);
        return audit;
    }
}
