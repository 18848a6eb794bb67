package io.lanner.cli.trial;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.Main;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code lanner demo}: an order shop whose queue manager and processor are killed at bad moments. */
public final class DemoCommand extends Command {
    private static final int ORDERS = 1000;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @Override
    protected List<String> details() {
        return List.of(
                "Starts a queue manager and an order processor as processes of their own, in a temporary directory."
                        + " It kills both along the way, and exits 0 only if every order was shipped once and in order.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Child server = startServer(scratch);
            say(shell, "A queue manager runs as process " + server.pid() + ", in " + data(scratch) + ".");
            try (QueueManager shop = QueueManager.connect(data(scratch))) {
                MessageQueue orders = shop.createQueue(OrderProcessor.ORDERS, QueueOptions.transactional());
                MessageQueue shipments = shop.createQueue(OrderProcessor.SHIPMENTS, QueueOptions.transactional());

                takeOrders(orders, 1, ORDERS / 2);
                say(shell, "The order processor is down. The shop takes " + ORDERS / 2 + " orders all the same.");
                server = crash(server, scratch, shell);
                say(shell, "The queue still holds " + orders.info().count() + " orders.");

                Child processor = startProcessor(scratch, shell);
                shipments.peek(PATIENCE);
                processor.kill();
                say(
                        shell,
                        "kill -9 " + processor.pid() + ": the processor dies with "
                                + Progress.count(shipments.info().count(), "order") + " shipped.");

                startProcessor(scratch, shell);
                takeOrders(orders, ORDERS / 2 + 1, 3 * ORDERS / 4);
                say(shell, "The shop takes " + ORDERS / 4 + " more while it works.");
                crash(server, scratch, shell);
                takeOrders(orders, 3 * ORDERS / 4 + 1, ORDERS);
                say(shell, "Shop and processor reconnect by themselves, and the last " + ORDERS / 4 + " orders go in.");

                check(orders, shipments);
                return report(
                        shell,
                        "Checked: all " + ORDERS + " orders were processed exactly once, in order.",
                        json -> json.writeNumberProperty("processedOnce", ORDERS));
            }
        }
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

    private Child crash(Child server, Scratch scratch, Shell shell) throws IOException {
        server.kill();
        say(shell, "kill -9 " + server.pid() + ": the queue manager dies without warning.");
        Child restarted = startServer(scratch);
        say(shell, "It starts again as process " + restarted.pid() + ".");
        return restarted;
    }

    private static Child startServer(Scratch scratch) throws IOException {
        return Child.start(
                scratch,
                Main.class,
                "serve",
                "--name",
                "shop",
                "--port",
                "0",
                "--data",
                data(scratch).toString());
    }

    private Child startProcessor(Scratch scratch, Shell shell) throws IOException {
        Child processor =
                Child.start(scratch, OrderProcessor.class, data(scratch).toString());
        say(shell, "The processor starts as process " + processor.pid() + ", and ships each order in a transaction.");
        return processor;
    }

    private static Path data(Scratch scratch) {
        return scratch.directory().resolve("data");
    }

    private static String order(int number) {
        return "order " + number;
    }

    private void say(Shell shell, String text) throws IOException {
        report(shell, text, json -> json.writeStringProperty("step", text));
    }
}
