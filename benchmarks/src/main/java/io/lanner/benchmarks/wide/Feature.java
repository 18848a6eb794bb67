package io.lanner.benchmarks.wide;

/** What is timed. A figure is for each call if the title says "one", and otherwise for each message, megabyte of a huge one, or queue. */
public enum Feature {
    SEND_ALL("Send them all"),
    SEND_DELAYED("Send them all with a delay"),
    SEND_TOGETHER("Send them in a transaction"),
    SEND_ONE("Send one more"),
    BROWSE("Browse"),
    RECEIVE_ALL("Receive them all"),
    BY_CORRELATION_ID("Receive one by correlation id"),
    RELAY("Receive one, send it and commit"),
    MOVE_MARKED("Move a hundredth, by a header"),
    MOVE_ALL("Move them all"),
    PURGE("One purge"),
    UPLOAD("Send, for each MB"),
    DOWNLOAD("Receive, for each MB"),
    CREATE("Create and delete one more"),
    LIST("List them");

    public final String title;

    Feature(String title) {
        this.title = title;
    }

    public boolean appliesTo(Shape shape) {
        return switch (this) {
            case UPLOAD, DOWNLOAD -> shape == Shape.HUGE;
            case CREATE, LIST -> shape == Shape.QUEUES;
            default -> shape == Shape.SMALL || shape == Shape.LARGE;
        };
    }
}
