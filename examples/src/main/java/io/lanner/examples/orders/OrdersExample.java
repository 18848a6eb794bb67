package io.lanner.examples.orders;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.examples.Audit;
import io.lanner.examples.Example;
import io.lanner.examples.Waiting;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A rush of orders meets a slow mail server, a suspect order, an empty card and a gateway that drops an answer. */
public final class OrdersExample implements Example {
    private static final int ORDERS = 20;
    private static final long MAIL_DELAY_MS = 200;

    private final CardGateway gateway;
    private final MailServer mailServer;

    public OrdersExample() {
        this(new SimulatedGateway(), order -> Thread.sleep(MAIL_DELAY_MS));
    }

    OrdersExample(CardGateway gateway, MailServer mailServer) {
        this.gateway = gateway;
        this.mailServer = mailServer;
    }

    @Override
    public Audit run(Path directory, PrintStream out) throws Exception {
        List<Order> orders =
                IntStream.rangeClosed(1, ORDERS).mapToObj(OrdersExample::order).toList();
        try (QueueManager manager = Embedded.open(directory.resolve("shop"))) {
            Queues queues = new Queues(manager);
            Pipeline pipeline = new Pipeline(queues, gateway, mailServer, out);
            pipeline.start();

            out.println("Customers place " + orders.size() + " orders, and one of them clicks twice.");
            orders.forEach(pipeline::place);
            pipeline.place(orders.get(0));

            Waiting.until("the cards are done", () -> areEmpty(List.of(queues.store, queues.fraudCheck, queues.card)));
            out.println(backlog(queues) + System.lineSeparator() + "Mail is slow, so it gets a second worker.");
            pipeline.addMailWorker("mail 2");

            Waiting.until("every order is through", () -> areEmpty(queues.stages()));
            out.println(backlog(queues));
            return OrdersAudit.of(orders, queues, gateway.statement(), out);
        }
    }

    private static Order order(int serial) {
        long cents = serial == 3 ? 940_000 : 1_500 + 325L * serial;
        String card = switch (serial) {
            case 5 -> SimulatedGateway.EMPTY_CARD;
            case 8 -> SimulatedGateway.UNLUCKY_CARD;
            default -> SimulatedGateway.GOOD_CARD;
        };
        return new Order("A-" + (100 + serial), cents, card, Order.Status.PLACED);
    }

    /** Looks upstream first, so that no order can slip past between two looks. A count includes orders being worked on. */
    private static boolean areEmpty(List<MessageQueue> stages) {
        return stages.stream().allMatch(stage -> stage.info().count() == 0);
    }

    private static String backlog(Queues queues) {
        List<String> counts = queues.stages().stream()
                .map(stage -> stage.path().replace("./private$/", "") + " "
                        + stage.info().count())
                .toList();
        return "Backlog: " + String.join(", ", counts) + ".";
    }
}
