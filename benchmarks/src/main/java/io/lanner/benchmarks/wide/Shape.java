package io.lanner.benchmarks.wide;

/** What a feature is timed on, at the usual scale and at ten times that. */
public enum Shape {
    SMALL("5,000 messages of 300 bytes"),
    LARGE("200 messages of 200 kB"),
    HUGE("Two messages of 10 MB"),
    QUEUES("1,000 queues");

    public final String title;

    Shape(String title) {
        this.title = title;
    }

    int count(int scale) {
        return switch (this) {
            case SMALL -> 5000 * scale;
            case LARGE -> 200 * scale;
            case HUGE -> 2;
            case QUEUES -> 1000 * scale;
        };
    }

    int bytes(int scale) {
        return switch (this) {
            case SMALL, QUEUES -> 300;
            case LARGE -> 200_000;
            case HUGE -> 10_000_000 * scale;
        };
    }
}
