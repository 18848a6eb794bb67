package io.lanner.benchmarks.load;

import io.lanner.Cursor;
import io.lanner.Listener;
import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.report.Fields;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import io.lanner.embedded.Embedded;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Times the rest of the programming model for each message of a backlog, then of one ten times as long. Lanner only. */
public final class Features {
    /** The titles, by the name of their figures. */
    public static final Map<String, String> TITLES = titles();

    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** Work that takes a round trip for each message is done on this share of them. */
    private static final int ONE_IN = 20;

    private final QueueManager manager;
    private final Bodies bodies;
    private final int messages;
    private final MessageQueue queue;
    private final MessageQueue other;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Fields figures;
    private final String prefix;

    private Features(QueueManager manager, Bodies bodies, int messages, Fields figures, String prefix) {
        this.manager = manager;
        this.bodies = bodies;
        this.messages = messages;
        this.figures = figures;
        this.prefix = prefix;
        this.queue = manager.ensureQueue("features");
        this.other = manager.ensureQueue("other");
    }

    private static Map<String, String> titles() {
        Map<String, String> titles = new LinkedHashMap<>();
        titles.put("Browse", "Browse");
        titles.put("Cursor", "A cursor's step");
        titles.put("ReceiveById", "Receive by id, in random order");
        titles.put("Subqueue", "Move to a subqueue");
        titles.put("Move", "Move to another queue");
        titles.put("Journal", "Batch receive with a journal");
        titles.put("Acknowledged", "Send, receive and two acknowledgments");
        titles.put("Delayed", "Send with a random delay, and receive");
        titles.put("Expired", "Send, expire at random, and receive the dead letter");
        titles.put("Request", "Request and reply");
        return Collections.unmodifiableMap(titles);
    }

    static Fields run(Path dataDirectory, Bodies bodies, int messages) {
        Fields figures = new Fields();
        try (QueueManager manager = QueueManager.connect(dataDirectory)) {
            measure(manager, bodies, messages, figures, "");
        }
        try (QueueManager manager = Embedded.open(dataDirectory.resolveSibling("embedded"))) {
            measure(manager, bodies, messages, figures, "Embedded");
        }
        return figures;
    }

    private static void measure(QueueManager manager, Bodies bodies, int messages, Fields figures, String way) {
        new Features(manager, bodies, messages / 2, new Fields(), "").measure(); // Only warms up.
        new Features(manager, bodies, messages / 10, figures, "short" + way).measure();
        new Features(manager, bodies, messages, figures, "long" + way).measure();
    }

    private void measure() {
        MessageId first = fill(builder -> {});
        int some = messages / ONE_IN;
        time("Browse", messages, () -> queue.browse().count());
        Cursor cursor = queue.cursor();
        time(
                "Cursor",
                some,
                () -> IntStream.range(0, some)
                        .filter(number -> numberOf(cursor.peekNext(PATIENCE)) == number)
                        .count());
        int[] chosen = random.ints(0, messages).distinct().limit(some).toArray();
        time(
                "ReceiveById",
                some,
                () -> IntStream.of(chosen)
                        .filter(number -> numberOf(
                                        queue.receiveById(new MessageId(first.incarnation(), first.counter() + number)))
                                == number)
                        .count());
        int left = messages - some;
        time("Subqueue", left, () -> queue.moveAll(queue.subqueue("side")));
        time("Move", left, () -> queue.subqueue("side").moveAll(other));
        other.update(QueueOptions.defaults().withJournal(true));
        time("Journal", left, () -> drain(other, left));
        other.update(QueueOptions.defaults().withJournal(false));
        other.journal().purge();
        measureTerms();
        time("Request", some, () -> {
            try (Listener server =
                    queue.listen((request, transaction) -> manager.reply(request, request.bodyBytes(), transaction))) {
                Bodies.Source source = bodies.source(0);
                return IntStream.range(0, some)
                        .filter(number -> numberOf(queue.request(source.next(), other, PATIENCE)) == number)
                        .count();
            }
        });
    }

    /** The timers are spread over 5 µs a message, which the figures include. */
    private void measureTerms() {
        time("Acknowledged", 3L * messages, () -> {
            fill(builder -> builder.administrationQueue(other).acknowledge(AcknowledgeType.ALL));
            return drain(queue, messages) + drain(other, 2 * messages);
        });
        time("Delayed", messages, () -> {
            fill(builder -> builder.delay(soon()));
            return drain(queue, messages);
        });
        time("Expired", messages, () -> {
            fill(builder -> builder.timeToBeReceived(soon()));
            return drain(manager.deadLetters().plain(), messages);
        });
    }

    private Duration soon() {
        return Duration.ofMillis(1 + random.nextInt(1 + messages / 200));
    }

    private MessageId fill(Consumer<MessageBuilder> terms) {
        Bodies.Source source = bodies.source(0);
        return Backlog.fill(queue, messages, number -> {
            MessageBuilder builder = Message.builder().body(source.next());
            terms.accept(builder);
            return builder.build();
        });
    }

    private static long drain(MessageQueue from, int count) {
        long taken = 0;
        for (int got = 1; taken < count && got > 0; taken += got) {
            got = from.receiveBatch(Backlog.RECEIVE_BATCH, PATIENCE).size();
        }
        return taken;
    }

    private static int numberOf(Optional<Message> message) {
        return Bodies.sequence(message.orElseThrow().bodyBytes());
    }

    private void time(String name, long expected, LongSupplier work) {
        long startNs = System.nanoTime();
        long done = work.getAsLong();
        double us = (System.nanoTime() - startNs) / 1e3;
        if (done != expected) {
            throw new IllegalStateException(name + " dealt with " + done + " messages in place of " + expected);
        }
        figures.with(prefix + name + "Us", us / Math.min(expected, messages));
    }
}
