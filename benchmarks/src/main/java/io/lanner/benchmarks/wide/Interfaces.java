package io.lanner.benchmarks.wide;

import io.lanner.QueueManager;
import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.JmsClients;
import io.lanner.benchmarks.load.Api;
import io.lanner.benchmarks.report.Fields;
import io.lanner.embedded.Embedded;
import jakarta.jms.Connection;
import java.nio.file.Path;
import java.util.List;

/** Takes each shape through each interface: to warm up, at the usual scale, and at ten times that. */
public final class Interfaces {
    public static final List<String> NAMES = List.of("Embedded", "TCP", "Command", "HTTP", "AMQP");
    public static final int USUAL = 1;
    public static final int TENFOLD = 10;

    private static final int WARMING = 4;

    private Interfaces() {}

    /** The name of a figure in the raw results. */
    public static String field(String door, Shape shape, Feature feature, int scale) {
        return door + "." + shape + "." + feature + ".x" + scale;
    }

    /** For a JVM of its own, since Qpid JMS brings another Netty. */
    public static Fields embedded(Path dataDirectory) throws Exception {
        try (QueueManager manager = Embedded.open(dataDirectory)) {
            JavaDoor door = new JavaDoor(manager);
            return run(door, NAMES.subList(0, 1), List.of(door));
        }
    }

    public static Fields served(Installation installation, Endpoint endpoint) throws Exception {
        try (QueueManager manager = QueueManager.connect(endpoint.dataDirectory());
                Connection amqp = JmsClients.toLanner(endpoint).createConnection()) {
            JavaDoor door = new JavaDoor(manager);
            return run(
                    door,
                    NAMES.subList(1, NAMES.size()),
                    List.of(
                            door,
                            new CommandDoor(installation, endpoint.dataDirectory()),
                            new HttpDoor(Api.of(endpoint)),
                            new AmqpDoor(amqp)));
        }
    }

    private static Fields run(JavaDoor staff, List<String> names, List<Door> doors) throws Exception {
        Fields figures = new Fields();
        for (Shape shape : Shape.values()) {
            // Queues are only ever added. A later figure replaces one from warming up.
            for (int scale : List.of(shape == Shape.SMALL ? WARMING : USUAL, USUAL, TENFOLD)) {
                for (int i = 0; i < doors.size(); i++) {
                    String name = names.get(i);
                    System.err.println(name + ": " + shape.title + ", times " + scale);
                    new Trial(doors.get(i), staff, shape, scale)
                            .run()
                            .forEach((feature, us) -> figures.with(field(name, shape, feature, scale), us));
                }
            }
        }
        return figures;
    }
}
