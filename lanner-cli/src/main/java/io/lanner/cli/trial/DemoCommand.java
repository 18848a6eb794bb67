package io.lanner.cli.trial;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** {@code lanner demo}: an order shop whose queue manager and processor are killed at bad moments. */
public final class DemoCommand extends Command {
    private static final int ORDERS = 1000;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @Override
    protected List<String> details() {
        return List.of(
                "Starts a shop's queue manager, a warehouse's, and an order processor, as processes of their own in a temporary directory. It kills each along the way, and exits 0 only if every order was shipped once and in order.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Site shop = new Site("shop", scratch);
            Site warehouse = new Site("warehouse", scratch);
            say(
                    shell,
                    "Two queue managers run: shop as process " + shop.start() + ", and warehouse as "
                            + warehouse.start() + ".");
            try (QueueManager atShop = QueueManager.connect(shop.data());
                    QueueManager atWarehouse = QueueManager.connect(warehouse.data())) {
                atShop.machines().join(atWarehouse.machines().invite());
                say(shell, "The shop joins the warehouse with a token. There is no route to set up.");
                MessageQueue picks = atWarehouse.createQueue(OrderProcessor.ORDERS, QueueOptions.transactional());
                MessageQueue shipments = atShop.createQueue("shipments", QueueOptions.transactional());
                trade(shell, scratch, shop, warehouse, atShop);
                check(picks, shipments);
                return report(
                        shell,
                        "Checked: all " + ORDERS + " orders were processed exactly once, in order.",
                        json -> json.writeNumberProperty("processedOnce", ORDERS));
            }
        }
    }

    private void trade(Shell shell, Scratch scratch, Site shop, Site warehouse, QueueManager atShop)
            throws IOException {
        MessageQueue orders = atShop.queue("warehouse/private$/" + OrderProcessor.ORDERS);
        say(shell, "kill -9 " + warehouse.kill() + ": the warehouse is switched off.");
        takeOrders(orders, 1, ORDERS / 2);
        say(shell, "The shop sends " + ORDERS / 2 + " orders to " + orders.path() + " all the same.");

        say(shell, "kill -9 " + shop.kill() + ": the shop's queue manager dies without warning.");
        say(
                shell,
                "It starts again as process " + shop.start() + ", and "
                        + atShop.status().outgoing() + " orders still wait.");

        say(shell, "The warehouse is switched on as process " + warehouse.start() + ", and the orders go there.");
        Child processor = startProcessor(scratch, warehouse, shell);
        atShop.queue("shipments").peek(PATIENCE);
        processor.kill();
        say(shell, "kill -9 " + processor.pid() + ": the processor dies in the middle of its work.");

        startProcessor(scratch, warehouse, shell);
        takeOrders(orders, ORDERS / 2 + 1, 3 * ORDERS / 4);
        say(
                shell,
                "kill -9 " + warehouse.kill() + ": the warehouse fails while " + ORDERS / 4
                        + " more are on their way.");
        takeOrders(orders, 3 * ORDERS / 4 + 1, ORDERS);
        say(
                shell,
                "The shop takes the last " + ORDERS / 4 + ", and the warehouse comes back as process "
                        + warehouse.start() + ".");
    }

    private static void takeOrders(MessageQueue orders, int first, int last) {
        for (int number = first; number <= last; number++) {
            orders.send(order(number));
        }
    }

    private static void check(MessageQueue orders, MessageQueue shipments) {
        for (int number = 1; number <= ORDERS; number++) {
            String expected = OrderProcessor.shipmentFor(order(number));
            String found = shipments.receive(String.class, PATIENCE).orElse("nothing");
            if (!found.equals(expected)) {
                throw new Failure("the demo failed: expected the " + expected + " and found " + found);
            }
        }
        long left = orders.info().count() + shipments.info().count();
        if (left != 0) {
            throw new Failure("the demo failed: " + Progress.count(left, "message") + " came twice");
        }
    }

    private Child startProcessor(Scratch scratch, Site warehouse, Shell shell) throws IOException {
        Child processor =
                Child.start(scratch, OrderProcessor.class, warehouse.data().toString());
        say(
                shell,
                "Its processor starts as process " + processor.pid()
                        + ", and answers each order with a shipment, in a transaction.");
        return processor;
    }

    private static String order(int number) {
        return "order " + number;
    }

    private void say(Shell shell, String text) throws IOException {
        report(shell, text, json -> json.writeStringProperty("step", text));
    }
}
