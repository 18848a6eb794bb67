package io.lanner.benchmarks;

import java.util.List;

/** What can be asked for by name. */
enum Row {
    LIMITS("limits"),
    W1("W1"),
    W2("W2"),
    W3("W3"),
    W4("W4"),
    W5("W5"),
    W5X8("W5x8"),
    W5CALLS("W5calls"),
    W6("W6"),
    W7("W7"),
    W8("W8"),
    W9("W9"),
    W10("W10"),
    W10X10("W10x10"),
    HTTP("http"),
    AMQP_W1("amqpW1"),
    AMQP_W2("amqpW2"),
    AMQP_W3("amqpW3"),
    AMQP_W4("amqpW4"),
    AMQP_W5("amqpW5"),
    AMQP_W5X8("amqpW5x8"),
    AMQP_W6("amqpW6"),
    REPLICAS_W2("replicasW2"),
    REPLICAS_W3("replicasW3"),
    XA("XA"),
    XA2("XA2"),
    XA2X8("XA2x8"),
    EMBEDDED("embedded"),
    CLI("cli"),
    DOTNET("dotnet"),
    DEPTH("depth"),
    FEATURES("features"),
    CONSOLE("console"),
    COPIES("copies"),
    HANDLERS("handlers"),
    FORMATS("formats"),
    INTERFACES("interfaces"),
    SECURITY("security"),
    RELAY("relay"),
    DIRECTORY("directory"),
    MSMQ("msmq"),
    BRIDGE("bridge"),
    MAIL("mail");

    private final String label;

    Row(String label) {
        this.label = label;
    }

    /** The rows that run on a warm broker, in the order they run: the fastest first, as they warm it soonest. */
    static List<Row> steady() {
        return List.of(W6, W3, W4, W2, W5X8, W5, W5CALLS, W1, W7);
    }

    /** The same for external transactions, which RabbitMQ does not have. */
    static List<Row> external() {
        return List.of(XA, XA2X8, XA2);
    }

    static List<Row> replicated() {
        return List.of(REPLICAS_W3, REPLICAS_W2);
    }

    static List<Row> amqp() {
        return List.of(AMQP_W6, AMQP_W3, AMQP_W4, AMQP_W2, AMQP_W5X8, AMQP_W5, AMQP_W1);
    }

    /** Whether it runs the same whatever the body size and the number of queues. */
    boolean hasFixedShape() {
        return this != LIMITS
                && this != EMBEDDED
                && this != W8
                && this != SECURITY
                && this != RELAY
                && this != COPIES
                && !List.of(MSMQ, BRIDGE, MAIL).contains(this)
                && !steady().contains(this)
                && !external().contains(this)
                && !amqp().contains(this)
                && !replicated().contains(this)
                && this != HTTP;
    }

    @Override
    public String toString() {
        return label;
    }
}
