package io.lanner.benchmarks.wide;

import io.lanner.Message;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Times each feature of one shape through one door. Queues are filled and checked through Java, off the clock. */
final class Trial {
    private static final String FROM = "from";
    private static final String TO = "to";
    private static final Duration DELAY = Duration.ofMillis(1);
    private static final int MARKED_ONE_IN = 100;

    private interface Work {
        void run() throws Exception;
    }

    private final Door door;
    private final JavaDoor staff;
    private final Shape shape;
    private final Texts texts;
    private final int count;
    private final int calls;
    private final Map<Feature, Double> figuresUs = new EnumMap<>(Feature.class);

    Trial(Door door, JavaDoor staff, Shape shape, int scale) {
        this.door = door;
        this.staff = staff;
        this.shape = shape;
        this.texts = new Texts(shape.bytes(scale));
        this.count = shape.count(scale);
        this.calls = door.calls();
    }

    Map<Feature, Double> run() throws Exception {
        staff.manager().ensureQueue(FROM);
        staff.manager().ensureQueue(TO);
        switch (shape) {
            case HUGE -> timeTransfers();
            case QUEUES -> timeQueues();
            case SMALL, LARGE -> {
                timeSends();
                timeReads();
                if (door instanceof Door.WithAdministration administration) {
                    timeAdministration(administration);
                }
            }
        }
        return figuresUs;
    }

    private void timeSends() throws Exception {
        door.prepare(texts, count);
        time(Feature.SEND_DELAYED, count, () -> {
            door.sendAll(FROM, texts, count, DELAY);
            while (staff.manager().queue(FROM).info().scheduled() > 0) {
                Thread.sleep(1);
            }
        });
        expect(FROM, 1, count);
        time(Feature.SEND_TOGETHER, count, () -> door.sendTogether(FROM, texts, count));
        expect(FROM, 1, count);
        time(Feature.SEND_ALL, count, () -> door.sendAll(FROM, texts, count, Duration.ZERO));
        time(Feature.SEND_ONE, calls, () -> sendEach(count, count + calls));
        expect(FROM, 1, count + calls);
    }

    private void timeReads() throws Exception {
        fill();
        Texts.Checker browsed = texts.checker(0, 1);
        time(Feature.BROWSE, count, () -> door.browse(FROM, browsed));
        browsed.expect(count);
        timeReceiving(Feature.RECEIVE_ALL, count);

        fill();
        int step = count / calls;
        Texts.Checker found = texts.checker(step * (calls - 1), -step);
        time(Feature.BY_CORRELATION_ID, calls, () -> {
            for (int left = calls - 1; left >= 0; left--) {
                found.accept(door.receiveByCorrelationId(FROM, "order-" + step * left));
            }
        });

        fill();
        time(Feature.RELAY, calls, () -> door.relay(FROM, TO, calls));
        expect(TO, 1, calls);

        fill();
        time(Feature.MOVE_MARKED, count, () -> door.moveMarked(FROM, TO, count / MARKED_ONE_IN));
        expect(TO, MARKED_ONE_IN, count / MARKED_ONE_IN);
        staff.purge(FROM);
    }

    private void timeAdministration(Door.WithAdministration administration) throws Exception {
        fill();
        time(Feature.MOVE_ALL, count, () -> administration.moveAll(FROM, TO));
        expect(TO, 1, count);
        fill();
        time(Feature.PURGE, 1, () -> administration.purge(FROM));
        expect(FROM, 1, 0);
    }

    private void timeTransfers() throws Exception {
        double megabytes = count * (texts.bytes() / 1e6);
        time(Feature.UPLOAD, megabytes, () -> sendEach(0, count));
        timeReceiving(Feature.DOWNLOAD, megabytes);
    }

    private void timeQueues() throws Exception {
        for (int number = staff.countQueues(); number < count; number++) {
            staff.manager().createQueue("till-" + number);
        }
        time(Feature.CREATE, calls, () -> {
            for (int i = 0; i < calls; i++) {
                door.createAndDelete();
            }
        });
        if (door instanceof Door.WithAdministration administration) {
            time(
                    Feature.LIST,
                    count,
                    () -> check(administration.countQueues() == count, "the list of queues is not whole"));
        }
    }

    private void timeReceiving(Feature feature, double units) throws Exception {
        Texts.Checker received = texts.checker(0, 1);
        time(feature, units, () -> door.receiveAll(FROM, count, received));
        received.expect(count);
        expect(FROM, 1, 0);
    }

    private void sendEach(int first, int end) throws Exception {
        for (int number = first; number < end; number++) {
            door.sendOne(FROM, texts.body(number));
        }
    }

    private void fill() {
        staff.purge(FROM);
        staff.fill(
                FROM,
                count,
                number -> Message.builder()
                        .body(texts.body(number))
                        .correlationId("order-" + number)
                        .header(Door.MARK, number % MARKED_ONE_IN == 0 ? Door.MARKED : "south"));
    }

    /** Empties the queue, which has to hold just that many, numbered from 0. */
    private void expect(String queue, int step, int messages) {
        long there = staff.manager().queue(queue).info().count();
        check(there == messages, queue + " holds " + there + " messages in place of " + messages);
        Texts.Checker checker = texts.checker(0, step);
        staff.receiveAll(queue, messages, checker);
        checker.expect(messages);
    }

    private static void check(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalStateException(problem);
        }
    }

    private void time(Feature feature, double units, Work work) throws Exception {
        long startNs = System.nanoTime();
        work.run();
        figuresUs.put(feature, (System.nanoTime() - startNs) / 1e3 / units);
    }
}
