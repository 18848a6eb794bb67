package io.lanner.benchmarks.load;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Spreads messages over queues in runs, so that a receiver always knows which queue is next. No client then needs to
 * wait on many queues at once, which their APIs do in ways too different to compare.
 */
final class Rotation {
    static final int RUN = 100;

    private final List<String> queues;
    private final AtomicLong placed = new AtomicLong();

    Rotation(int queueCount) {
        queues = IntStream.range(0, queueCount).mapToObj(Rotation::queueName).toList();
    }

    static String queueName(int index) {
        return "bench-" + index;
    }

    List<String> queues() {
        return queues;
    }

    /** Thread-safe. */
    String nextForSend() {
        return queues.get(queues.size() == 1 ? 0 : (int) (placed.getAndIncrement() / RUN % queues.size()));
    }

    /** The queues that one receiver visits in turn. Receivers compete for a single queue, and share out many. */
    List<String> shareOf(int receiver, int receivers) {
        if (queues.size() == 1) {
            return queues;
        }
        return IntStream.iterate(receiver, i -> i < queues.size(), i -> i + receivers)
                .mapToObj(queues::get)
                .toList();
    }
}
