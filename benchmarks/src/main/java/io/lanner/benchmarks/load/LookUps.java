package io.lanner.benchmarks.load;

import static io.lanner.benchmarks.load.Trio.FAR;
import static io.lanner.benchmarks.load.Trio.MIDDLE;

import io.lanner.Directory;
import io.lanner.DistributionLists;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.LongSupplier;

/** Times the directory with 100,000 public queues in it. */
final class LookUps {
    private static final int QUEUES = 100_000;
    private static final int PER_CATEGORY = 10;
    private static final int CREATORS = 16;
    private static final int CALLS = 2001;
    private static final int SLOW_CALLS = 101;
    private static final int LISTED = 100;
    private static final int MOVED_MESSAGES = 200_000;

    private LookUps() {}

    /** The two other machines create half each. Then it times what needs all three. */
    static Fields publish(Endpoint near, Endpoint far, Bodies bodies, Timing timing) throws InterruptedException {
        try (Trio trio = Trio.join(near, far)) {
            long startNs = System.nanoTime();
            Crew crew = new Crew();
            for (int creator = 0; creator < CREATORS; creator++) {
                int first = creator;
                QueueManager home = creator % 2 == 0 ? trio.far() : trio.middle();
                crew.start("creator", () -> {
                    for (int number = first; number < QUEUES; number += CREATORS) {
                        home.createQueue(
                                "./q" + number,
                                QueueOptions.defaults()
                                        .withLabel(labelOf(number))
                                        .withCategory(categoryOf(number)));
                    }
                });
            }
            crew.awaitEnd();
            Trio.await("the queues", () -> trio.near().directory().status().publicQueues() == QUEUES);
            return new Fields()
                    .with("publishRate", QUEUES * 1e9 / (System.nanoTime() - startNs))
                    .with(timeChanges(trio, bodies, timing.warmMs()))
                    .with("moveRate", timeMove(trio, bodies));
        }
    }

    private static Fields timeChanges(Trio trio, Bodies bodies, long warmMs) {
        DistributionLists lists = trio.far().directory().lists();
        lists.create("all");
        int[] members = {0};
        double changeUs =
                QueueDepth.medianUs(done(() -> lists.add("all", FAR + "/q" + 2 * members[0]++)), 0, 0, LISTED);
        Trio.await(
                "the list",
                () -> trio.near().directory().status().version()
                        == trio.far().directory().status().version());
        MessageQueue all = trio.near().queue("List:all");
        byte[] body = bodies.source(0).next();
        double sendUs = QueueDepth.medianUs(done(() -> all.send(body)), 0, warmMs, SLOW_CALLS);
        Trio.await("the copies", () -> trio.near().status().outgoing() == 0);
        try (QueueManager remote = trio.far().on(MIDDLE)) {
            MessageQueue queue = remote.queue("./q1");
            return new Fields()
                    .with("changeUs", changeUs)
                    .with("listSendUs", sendUs)
                    .with("remoteCallUs", QueueDepth.medianUs(() -> queue.info().count(), 0, warmMs, CALLS));
        }
    }

    private static double timeMove(Trio trio, Bodies bodies) {
        Bodies.Source source = bodies.source(0);
        Backlog.fill(
                trio.middle().queue("./q1"),
                MOVED_MESSAGES,
                number -> Message.builder().body(source.next()).build());
        long startNs = System.nanoTime();
        trio.far().directory().move(MIDDLE + "/q1", FAR);
        QueueCriteria moved = QueueCriteria.any().withLabel(labelOf(1)).withMachine(FAR);
        Trio.await("the move", () -> !trio.far().directory().find(moved).isEmpty());
        long arrived = trio.far().queue("./q1").info().count();
        if (arrived != MOVED_MESSAGES) {
            throw new IllegalStateException(arrived + " messages moved with their queue, of " + MOVED_MESSAGES);
        }
        return arrived * 1e9 / (System.nanoTime() - startNs);
    }

    static Fields run(Endpoint near, Timing timing) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (QueueManager manager = QueueManager.connect(near.dataDirectory())) {
            Directory directory = manager.directory();
            QueueCriteria any = QueueCriteria.any();
            MessageQueue own = manager.createQueue("own");
            long warmMs = timing.warmMs();
            return new Fields()
                    .with("httpUs", timeHttp(near, random, warmMs))
                    .with("bareUs", QueueDepth.medianUs(() -> own.info().count(), 0, warmMs, CALLS))
                    .with(
                            "byLabelUs",
                            QueueDepth.medianUs(
                                    () -> directory
                                            .find(any.withLabel(labelOf(random.nextInt(QUEUES))))
                                            .size(),
                                    1,
                                    warmMs,
                                    CALLS))
                    .with(
                            "byCategoryUs",
                            QueueDepth.medianUs(
                                    () -> directory
                                            .find(any.withCategory(categoryOf(random.nextInt(QUEUES))))
                                            .size(),
                                    PER_CATEGORY,
                                    warmMs,
                                    SLOW_CALLS))
                    .with("allUs", QueueDepth.medianUs(() -> directory.find(any).size(), QUEUES, warmMs, 5));
        }
    }

    private static double timeHttp(Endpoint near, SplittableRandom random, long warmMs) throws IOException {
        Api api = Api.of(near);
        return QueueDepth.medianUs(
                () -> {
                    int number = random.nextInt(QUEUES);
                    return api.get("directory/queues?label=Till%20" + number).contains("/q" + number + '"') ? 1 : 0;
                },
                1,
                warmMs,
                CALLS);
    }

    private static LongSupplier done(Runnable call) {
        return () -> {
            call.run();
            return 0;
        };
    }

    private static String labelOf(int number) {
        return "Till " + number;
    }

    private static UUID categoryOf(int number) {
        return new UUID(1, number / PER_CATEGORY);
    }
}
