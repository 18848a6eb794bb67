package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.component.Player;
import io.lanner.component.QueuedComponent;
import io.lanner.core.ErrorCode;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuietListeners.class)
class ComponentsTest extends Contract {
    private static final ListenerOptions HASTY =
            ListenerOptions.defaults().withMaxAttempts(2).withBackOff(ZERO, ZERO);

    record Line(String item, BigDecimal price, OffsetDateTime due) {}

    interface Noting<N> {
        void note(N what);
    }

    interface Shipping extends Noting<Line> {
        void ship(String order, List<Line> lines);

        void ship(int pallets);

        void close();
    }

    private static final QueuedComponent<Shipping> SHIPPING = QueuedComponent.of(Shipping.class, "shipping");
    private static final Line LINE =
            new Line("bolts", new BigDecimal("1.10"), OffsetDateTime.parse("2027-03-01T10:00+05:30"));

    /** Tells of each call with a message, so that only committed ones show. */
    private record Reporter(MessageQueue log, Transaction tx, String prefix) implements Shipping {
        @Override
        public void note(Line what) {
            log.send(prefix + what, tx);
        }

        @Override
        public void ship(String order, List<Line> lines) {
            log.send(prefix + order + lines, tx);
        }

        @Override
        public void ship(int pallets) {
            if (pallets < 0 && prefix.isEmpty()) {
                throw new IllegalArgumentException("no such count");
            }
            log.send(prefix + pallets, tx);
        }

        @Override
        public void close() {
            log.send(prefix + "close", tx);
        }

        @SuppressWarnings("UnusedMethod") // A forged message asks for it.
        void wipe() {
            log.send("wiped", tx);
        }
    }

    private Player player() {
        return new Player().with(SHIPPING, (message, tx) -> new Reporter(plain, tx, ""));
    }

    private void record(MessageQueue queue, Consumer<Shipping> calls) {
        manager.inTransaction(tx -> calls.accept(SHIPPING.recorder(queue, tx)));
    }

    @Test
    void anInstancesCallsTravelAsOneMessageOnCommitAndArePlayedInOrderAsTheyWereMade() {
        Shipping late;
        try (Transaction aborted = manager.begin()) {
            late = SHIPPING.recorder(orders, aborted);
            late.close();
        }
        assertFails(ErrorCode.TRANSACTION_USAGE, late::close);
        record(orders, shipping -> {});
        record(orders, shipping -> {
            List<Line> lines = new ArrayList<>(List.of(LINE));
            shipping.ship(null, lines);
            lines.clear();
            shipping.ship(3);
            shipping.note(LINE);
            shipping.close();
        });
        assertThat(orders).extracting(Message::label).containsExactly("shipping");

        player().listen(orders, HASTY);

        eventually(() -> orders.info().count() == 0);
        assertThat(drain(plain)).containsExactly("null" + List.of(LINE), "3", LINE.toString(), "close");
    }

    @Test
    void afterTheLastAttemptTheExceptionHandlerGetsTheSameCallsAndWithoutOneTheyAreSetAside() {
        record(orders, shipping -> {
            shipping.close();
            shipping.ship(-1);
        });
        try (Listener listener = player().listen(orders, HASTY)) {
            assertThat(orders.subqueue("poison")
                            .peek(PATIENCE)
                            .orElseThrow()
                            .reason()
                            .orElseThrow())
                    .contains("no such count");
        }
        orders.subqueue("poison").moveAll(orders);

        player().withExceptionHandler(SHIPPING, (message, tx) -> new Reporter(plain, tx, "failed: "))
                .listen(orders, HASTY);

        eventually(() -> orders.info().count() == 0);
        assertThat(drain(plain)).containsExactly("failed: close", "failed: -1");
    }

    @Test
    void theClientsExceptionHandlerGetsCallsThatWereNeverPlayedAndOtherDeadLettersStay() {
        MessageQueue brief = orders.withDefaults(message -> message.timeToBeReceived(ZERO));
        manager.inTransaction(tx -> brief.send("no calls", tx));
        record(brief, shipping -> shipping.ship(2));

        new Player()
                .withExceptionHandler(
                        SHIPPING,
                        (message, tx) ->
                                new Reporter(plain, tx, message.acknowledgment().orElseThrow() + " "))
                .listenToDeadLetters(manager, HASTY);

        assertThat(plain.receive(String.class)).isEqualTo("RECEIVE_TIMEOUT 2");
        assertThat(manager.deadLetters().transactional())
                .extracting(Message::bodyText)
                .containsExactly("no calls");
    }

    @Test
    void aMessageCannotMakeThePlayerCallAnythingThatIsNotRegistered() {
        List<String> forged = List.of(
                "[\"shipping\",[\"close()\"],[\"wipe()\"]]",
                "[\"shipping\",[\"getClass()\"]]",
                "[\"java.lang.Runtime\",[\"exit(int)\",1]]",
                "[\"shipping\",[\"ship(int)\",1.5]]",
                "[\"shipping\",[\"ship(int)\",null]]",
                "[\"shipping\",[\"ship(int)\"]]",
                "[\"shipping\",[\"close()\",1]]",
                "[\"shipping\",[\"close()\"]",
                "",
                "[\"shipping\",[\"note(Object)\",{\"@class\":\"java.io.File\"}]]",
                "[".repeat(100_000));
        forged.forEach(body -> orders.send(Message.builder()
                .body(body)
                .contentType("application/vnd.lanner.calls+json")
                .build()));
        orders.send("[\"shipping\",[\"close()\"]]");
        AtomicInteger instances = new AtomicInteger();

        new Player()
                .with(SHIPPING, (message, tx) -> {
                    instances.incrementAndGet();
                    return new Reporter(plain, tx, "");
                })
                .listen(orders, ListenerOptions.defaults());

        eventually(() -> orders.subqueue("poison").info().count() == forged.size() + 1);
        assertThat(instances).hasValue(0);
    }

    interface Asking {
        int count();
    }

    interface Loose {
        void take(Map<String, List<Object>> anything);
    }

    record Named(Class<?> type) {}

    interface Naming {
        void make(List<Named> types);
    }

    interface Streaming {
        void take(InputStream data);
    }

    @Test
    void anInterfaceThatCannotBeQueuedIsRefusedUpFront() {
        Map.of(
                        Asking.class,
                        "count() returns",
                        Loose.class,
                        "java.lang.Object",
                        Naming.class,
                        "name a class",
                        Streaming.class,
                        "InputStream",
                        Line.class,
                        "not an interface")
                .forEach((type, cause) -> assertThat(
                                assertFails(ErrorCode.INVALID_PARAMETER, () -> QueuedComponent.of(type)))
                        .hasMessageContaining(cause));
    }

    static class Money {
        private long cents;

        long cents() {
            return cents;
        }
    }

    static final class TaggedMoney extends Money {
        String currency = "EUR";
    }

    /** Its setter, unlike a field, is not found up front. */
    static final class Smuggler {
        @SuppressWarnings("UnusedVariable")
        public void setType(Class<?> type) {}
    }

    interface Paying {
        void pay(Money one, List<Money> more);

        default void smuggle(Smuggler smuggler) {}
    }

    @Test
    void anArgumentArrivesWithAllItsFieldsOrIsRefusedAtTheCall() {
        QueuedComponent<Paying> component = QueuedComponent.of(Paying.class, "paying");
        Money money = new Money();
        money.cents = 995;
        manager.inTransaction(tx -> {
            Paying paying = component.recorder(orders, tx);
            assertFails(ErrorCode.FORMATTER_FAILED, () -> paying.pay(new TaggedMoney(), List.of()));
            assertFails(ErrorCode.FORMATTER_FAILED, () -> paying.pay(money, List.of(new TaggedMoney())));
            paying.pay(money, List.of(money));
            tx.beforeCommit(() -> assertFails(ErrorCode.TRANSACTION_USAGE, () -> paying.pay(money, List.of())));
        });
        orders.send(Message.builder()
                .body("[\"paying\",[\"smuggle(Smuggler)\",{\"type\":\"java.io.File\"}]]")
                .contentType("application/vnd.lanner.calls+json")
                .build());

        new Player()
                .with(
                        component,
                        (message, tx) -> (one, more) ->
                                plain.send(one.cents() + " " + more.get(0).cents(), tx))
                .listen(orders, HASTY);

        assertThat(plain.receive(String.class)).isEqualTo("995 995");
        assertThat(orders.subqueue("poison").peek().reason().orElseThrow()).contains("do not fit");
    }
}
