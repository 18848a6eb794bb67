package io.lanner.jta;

import static io.lanner.jta.Checks.drain;
import static io.lanner.jta.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.QueueOptions;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyTransactionsTest extends Fixture {
    private static final int ORDERS = 1800;

    @Test
    void withOneInTenRolledBackRowsAndMessagesAgreeAndNothingIsKept() throws Exception {
        MessageQueue invoices = manager.createQueue("invoices", QueueOptions.transactional());
        List<String> all =
                IntStream.range(0, ORDERS).mapToObj(Integer::toString).toList();
        manager.inTransaction(transaction -> all.forEach(order -> orders.send(order, transaction)));
        List<Reference<?>> used = new ArrayList<>();

        for (int i = 0; i < ORDERS * 10 / 9; i++) {
            used.addAll(handleOne(invoices, i % 10 != 0));
        }

        assertThat(database.rows()).isEqualTo(all);
        assertThat(drain(picks)).isEqualTo(all);
        assertThat(drain(invoices)).isEqualTo(all);
        assertThat(orders.info().count()).isZero();
        assertThat(manager.prepared().list()).isEmpty();
        assertThat(database.inDoubt()).isEmpty();
        eventually(() -> {
            System.gc();
            assertThat(used.stream().filter(each -> !each.refersTo(null)).count())
                    .as("ended transactions that are still referred to")
                    .isZero();
        });
    }

    private List<Reference<?>> handleOne(MessageQueue invoices, boolean commit) throws Exception {
        coordinator.begin();
        String order = orders.receive(jta.current()).bodyText();
        insert(order);
        Transaction transaction = jta.current();
        picks.send(order, transaction);
        invoices.send(order, transaction);
        List<Reference<?>> used =
                List.of(new WeakReference<>(transaction), new WeakReference<>(coordinator.getTransaction()));
        if (commit) {
            coordinator.commit();
        } else {
            coordinator.rollback();
        }
        return used;
    }
}
