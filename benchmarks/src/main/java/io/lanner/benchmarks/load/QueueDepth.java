package io.lanner.benchmarks.load;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.link.LannerLink;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.report.Fields;
import io.lanner.core.MessageId;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;

/** Times peeks, look-ups, count and purge on a short queue and then on a long one. Each message has a correlation id and a time limit of its own. Lanner only. */
final class QueueDepth {
    private static final int SHORT_QUEUE = 10_000;
    private static final int CALLS = 2001;
    private static final int SHORT_PURGES = 21;

    private final LannerLink link;
    private final Bodies bodies;
    private final long warmMs;
    private final SplittableRandom random = new SplittableRandom(1);

    private QueueDepth(LannerLink link, Bodies bodies, long warmMs) {
        this.link = link;
        this.bodies = bodies;
        this.warmMs = warmMs;
    }

    static Fields run(Path dataDirectory, Bodies bodies, int longQueue, Timing timing) throws Exception {
        try (LannerLink link = new LannerLink(QueueManager.connect(dataDirectory), Link.Mode.CONFIRMED)) {
            QueueDepth depth = new QueueDepth(link, bodies, timing.warmMs());
            // The first pass only warms up, or the short queue would look slow and flatter the long one.
            depth.measure("short", SHORT_QUEUE, SHORT_PURGES);
            return depth.measure("short", SHORT_QUEUE, SHORT_PURGES).with(depth.measure("long", longQueue, 1));
        }
    }

    private Fields measure(String name, int messages, int purges) throws Exception {
        Fields result = new Fields();
        double[] purgeUs = new double[purges];
        for (int round = 0; round < purges; round++) {
            link.prepareToSend(Backlog.QUEUE);
            MessageQueue queue = link.queue(Backlog.QUEUE);
            MessageId first = fill(queue, messages);
            if (round == 0) {
                long head = queue.peek().lookupId();
                result.with(name + "PeekUs", medianUs(() -> headOf(queue), 0))
                        .with(name + "CountUs", medianUs(() -> queue.info().count(), messages))
                        .with(
                                name + "ByLookupIdUs",
                                medianUs(() -> lookUp(messages, number -> queue.peekByLookupId(head + number)), 0))
                        .with(
                                name + "ByIdUs",
                                medianUs(
                                        () -> lookUp(
                                                messages,
                                                number -> queue.peekById(
                                                        new MessageId(first.incarnation(), first.counter() + number))),
                                        0))
                        .with(
                                name + "ByCorrelationIdUs",
                                medianUs(
                                        () -> lookUp(
                                                messages, number -> queue.peekByCorrelationId(correlationId(number))),
                                        0));
            }
            purgeUs[round] = timeUs(queue::purge, messages);
        }
        return result.with(name + "PurgeUs", Fields.median(purgeUs));
    }

    private MessageId fill(MessageQueue queue, int messages) {
        Bodies.Source source = bodies.source(0);
        return Backlog.fill(
                queue,
                messages,
                number -> Message.builder()
                        .body(source.next())
                        .correlationId(correlationId(number))
                        .timeToBeReceived(Duration.ofDays(1).plusMillis(random.nextInt(Integer.MAX_VALUE)))
                        .build());
    }

    private static String correlationId(int number) {
        return "order-" + number;
    }

    /** Looks for another message each time, so that no cache has it. Returns how far off the one that it found is. */
    private long lookUp(int messages, IntFunction<Optional<Message>> search) {
        int number = random.nextInt(messages);
        return Bodies.sequence(search.apply(number).orElseThrow().bodyBytes()) - (long) number;
    }

    private static long headOf(MessageQueue queue) {
        return Bodies.sequence(queue.peek(Duration.ZERO).orElseThrow().bodyBytes());
    }

    private double medianUs(LongSupplier call, long expected) {
        return medianUs(call, expected, warmMs, CALLS);
    }

    static double medianUs(LongSupplier call, long expected, long warmMs, int calls) {
        for (long endNs = System.nanoTime() + warmMs * 1_000_000; System.nanoTime() - endNs < 0; ) {
            timeUs(call, expected);
        }
        double[] samples = new double[calls];
        for (int i = 0; i < calls; i++) {
            samples[i] = timeUs(call, expected);
        }
        return Fields.median(samples);
    }

    private static double timeUs(LongSupplier call, long expected) {
        long startNs = System.nanoTime();
        long answer = call.getAsLong();
        long endNs = System.nanoTime();
        if (answer != expected) {
            throw new IllegalStateException("the queue answered " + answer + " in place of " + expected);
        }
        return (endNs - startNs) / 1e3;
    }
}
