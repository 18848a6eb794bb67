package io.lanner.cli.trial;

import io.lanner.Listener;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** The demo's back office: a process that turns each order into a shipment, in one transaction. */
public final class OrderProcessor {
    static final String ORDERS = "orders";
    private static final String SHIPMENTS = "shop/private$/shipments";

    private OrderProcessor() {}

    /** Takes the data directory, and works until standard input ends, so that it never outlives the demo. */
    public static void main(String[] arguments) throws IOException {
        try (QueueManager manager = QueueManager.connect(Path.of(arguments[0]))) {
            MessageQueue shipments = manager.queue(SHIPMENTS);
            try (Listener listener = manager.queue(ORDERS)
                    .listen((order, transaction) -> shipments.send(shipmentFor(order.bodyText()), transaction))) {
                System.out.println("ready");
                System.in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    static String shipmentFor(String order) {
        return "shipment for " + order;
    }
}
