package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.link.Link.Mode;
import io.lanner.benchmarks.report.Fields;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** One run of senders and receivers. The rate is the receivers'; with none it is the senders', checked afterwards. */
final class Flow {
    enum Style {
        SYNCHRONOUS(Mode.CONFIRMED),
        PIPELINED(Mode.CONFIRMED),
        TRANSACTIONS(Mode.TRANSACTED),
        EXPRESS(Mode.PLAIN),
        PACED(Mode.CONFIRMED);

        private final Mode senderMode;

        Style(Mode senderMode) {
            this.senderMode = senderMode;
        }
    }

    private static final int TRANSACTION_MESSAGES = Rotation.RUN;
    private static final long PACE_NS = 1_000_000;
    private static final int MAX_LAG_MESSAGES = 10_000;
    private static final int MAX_LAG_BYTES = 128 << 20;
    private static final long POLL_MS = 200;

    /** Below ten million messages a second, the receivers cannot run dry during one pause. */
    private static final long LAG_PAUSE_NS = 1_000_000;

    private final Endpoint from;
    private final Endpoint to;
    private final Style style;
    private final Bodies bodies;
    private final Rotation rotation;
    private final int inFlight;
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong received = new AtomicLong();
    private final AtomicLong lagPauses = new AtomicLong();
    private final Recorder latenciesUs = new Recorder(3);
    private final Crew senders = new Crew();
    private final Crew receivers = new Crew();
    private volatile boolean stopping;
    private volatile boolean allSent;

    Flow(Endpoint from, Endpoint to, Style style, Bodies bodies, Rotation rotation, int inFlight) {
        this.from = style == Style.EXPRESS ? from.forExpress() : from;
        this.to = style == Style.EXPRESS ? to.forExpress() : to;
        this.style = style;
        this.bodies = bodies;
        this.rotation = rotation;
        this.inFlight = inFlight;
    }

    Fields run(int senderCount, int receiverCount, Meter meter) throws Exception {
        Ledger ledger = new Ledger(bodies, senderCount);
        startReceivers(receiverCount, ledger);
        long maxLag =
                receiverCount == 0 ? Long.MAX_VALUE : Math.min(MAX_LAG_MESSAGES, MAX_LAG_BYTES / bodies.meanBytes());
        int[] sentBy = new int[senderCount];
        for (int i = 0; i < senderCount; i++) {
            int sender = i;
            senders.start("sender-" + i, () -> sentBy[sender] = send(bodies.source(sender), maxLag));
        }
        senders.awaitReady();

        Fields result = receiverCount == 0
                ? meter.measure(sent::get, senders, () -> {})
                : meter.measure(received::get, receivers, latenciesUs::reset);
        Histogram latencies = latenciesUs.getIntervalHistogram();
        stopping = true;
        senders.awaitEnd();
        allSent = true;
        if (receiverCount == 0) {
            startReceivers(1, ledger);
        }
        receivers.awaitEnd();

        if (style == Style.PACED) {
            result.with("p50Us", latencies.getValueAtPercentile(50))
                    .with("p99Us", latencies.getValueAtPercentile(99))
                    .with("p999Us", latencies.getValueAtPercentile(99.9));
        }
        return result.with("lagPauses", lagPauses.get()).with("verified", ledger.verify(sentBy));
    }

    private void startReceivers(int count, Ledger ledger) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            List<String> queues = rotation.shareOf(i, count);
            Consumer<byte[]> checker = ledger.newReceiver();
            Consumer<byte[]> reader = style == Style.PACED ? checker.andThen(this::recordLatency) : checker;
            receivers.start("receiver-" + i, () -> receive(queues, reader));
        }
        receivers.awaitReady();
    }

    private void recordLatency(byte[] body) {
        latenciesUs.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - Bodies.stamp(body)));
    }

    private int send(Bodies.Source source, long maxLag) throws Exception {
        try (Link link = from.open(style.senderMode)) {
            for (String queue : rotation.queues()) {
                link.prepareToSend(queue);
            }
            senders.onReady();
            senders.awaitReady();
            SendWindow window = new SendWindow(link, inFlight);
            long startNs = System.nanoTime();
            while (!stopping) {
                if (sent.get() - received.get() > maxLag) {
                    lagPauses.incrementAndGet();
                    LockSupport.parkNanos(LAG_PAUSE_NS);
                } else {
                    int before = source.count();
                    sendNext(link, window, source, startNs);
                    sent.addAndGet(source.count() - before);
                }
            }
            window.awaitConfirmations();
            return source.count();
        }
    }

    private void sendNext(Link link, SendWindow window, Bodies.Source source, long startNs) throws Exception {
        switch (style) {
            case SYNCHRONOUS -> link.sendSync(rotation.nextForSend(), source.next());
            case PIPELINED -> window.send(rotation.nextForSend(), source.next());
            case EXPRESS -> link.sendExpress(rotation.nextForSend(), source.next());
            case TRANSACTIONS -> {
                for (int i = 0; i < TRANSACTION_MESSAGES; i++) {
                    link.sendInTransaction(rotation.nextForSend(), source.next());
                }
                link.commit();
            }
            case PACED -> {
                // Timed from when it was due, so that a stall counts for every message that it delays.
                long dueNs = startNs + source.count() * PACE_NS;
                for (long earlyNs; (earlyNs = dueNs - System.nanoTime()) > 0; ) {
                    LockSupport.parkNanos(earlyNs);
                }
                window.send(rotation.nextForSend(), Bodies.stamped(source.next(), dueNs));
            }
        }
    }

    private void receive(List<String> queues, Consumer<byte[]> reader) throws Exception {
        boolean transacted = style == Style.TRANSACTIONS;
        boolean inRuns = transacted || queues.size() > 1;
        try (Link link = to.open(transacted ? Mode.TRANSACTED : Mode.PLAIN)) {
            for (String queue : queues) {
                link.prepareToReceive(queue);
            }
            receivers.onReady();
            long taken = 0;
            for (long overdueMs = 0; overdueMs < Link.LOST_AFTER_MS; ) {
                String queue = queues.get((int) (taken / Rotation.RUN % queues.size()));
                int max = inRuns ? Rotation.RUN - (int) (taken % Rotation.RUN) : Backlog.RECEIVE_BATCH;
                int count = link.receive(queue, max, POLL_MS, reader);
                taken += count;
                if (count == 0) {
                    if (allSent && received.get() >= sent.get()) {
                        return;
                    }
                    overdueMs += allSent ? POLL_MS : 0;
                } else if (!transacted) {
                    received.addAndGet(count);
                } else if (taken % TRANSACTION_MESSAGES == 0) {
                    link.commit();
                    received.addAndGet(TRANSACTION_MESSAGES);
                }
            }
        }
    }
}
