package io.lanner.examples.orders;

import io.lanner.MessageQueue;
import io.lanner.examples.Audit;
import io.lanner.examples.orders.CardGateway.Charge;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;

/** Holds the shop's queues against the gateway's statement, order by order. */
final class OrdersAudit {
    private OrdersAudit() {}

    static Audit of(List<Order> placed, Queues queues, List<Charge> statement, PrintStream out) {
        List<Order> stored = ordersIn(queues.orderBook);
        List<Order> shipped = ordersIn(queues.picks);
        List<Order> refused = ordersIn(queues.refused);
        out.println(stored.size() + " orders stored: " + shipped.size() + " shipped, " + refused.size() + " refused.");
        out.println("Goods shipped: "
                + Money.format(shipped.stream().mapToLong(Order::cents).sum()) + ". Cards charged: "
                + Money.format(statement.stream().mapToLong(Charge::cents).sum()) + ".");

        Audit audit = new Audit();
        audit.compare("orders stored", numbers(placed.stream()), numbers(stored.stream()));
        audit.compare(
                "orders finished",
                numbers(placed.stream()),
                numbers(Stream.concat(shipped.stream(), refused.stream())));
        for (Order order : placed) {
            boolean wasShipped = shipped.contains(order.with(Order.Status.PAID));
            audit.compare(
                    "cents charged for " + order.number(),
                    wasShipped ? List.of(order.cents()) : List.of(),
                    statement.stream()
                            .filter(charge -> charge.orderNumber().equals(order.number()))
                            .map(Charge::cents)
                            .toList());
        }
        return audit;
    }

    private static List<Order> ordersIn(MessageQueue queue) {
        return queue.browse().map(message -> message.body(Order.class)).toList();
    }

    private static List<String> numbers(Stream<Order> orders) {
        return orders.map(Order::number).sorted().toList();
    }
}
