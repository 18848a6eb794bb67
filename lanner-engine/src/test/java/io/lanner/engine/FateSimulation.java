package io.lanner.engine;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import io.lanner.core.ManagerStatus;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Terms;
import io.lanner.engine.Coverage.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Two machines exchange messages with timers, acknowledgments and journals through random faults. Then every queue is
 * drained, and each message must have exactly one end, and exactly the traces that its terms ask for.
 */
final class FateSimulation {
    static final List<String> QUEUES = List.of("orders", "plain", "small");

    /** Timers run for up to 16 seconds. */
    static final int TIME_BITS = 14;

    private static final int ACTIONS = 80;

    private static final Duration CENTURY = Duration.ofMillis(Limits.TIMER_MS);

    final Fleet fleet;

    private final Mishaps mishaps;
    private final List<Correspondent> programs = new ArrayList<>();
    private final Map<List<Object>, Letter> letters = new LinkedHashMap<>();
    private int largeBodiesLeft;
    private long epochMs;

    FateSimulation(long seed, Coverage coverage) {
        fleet = new Fleet(seed, seed % 2 == 0 ? SimulatedMachine.SMALL : SimulatedMachine.TINY, coverage);
        fleet.latencyNs = fleet.pick(List.of(50_000L, 2_000_000L, 100_000_000L));
        mishaps = new Mishaps(fleet);
        mishaps.clocksJump = seed % 3 == 0;
        largeBodiesLeft = fleet.random.nextInt(30) == 0 ? 2 : 0;
    }

    void run() {
        setUp();
        for (int action = 0; action < ACTIONS; action++) {
            act();
            mishaps.letTimePass();
        }
        mishaps.end();
        fleet.runUntil(() -> programs.stream().allMatch(Correspondent::isIdle), () -> "the programs' calls");
        balance();
    }

    private void setUp() {
        Site hub = fleet.add("hub").start();
        fleet.add("shop").start().join(hub);
        epochMs = hub.machine.scheduler.wallMs() - hub.machine.scheduler.elapsedNs() / 1_000_000;
        QueueOptions lasting = QueueOptions.defaults().withJournalAge(CENTURY);
        for (Site site : fleet.sites) {
            site.create("orders", lasting.withJournal(true).withTransactional(true))
                    .create("small", lasting.withJournal(true).withQuota(1500))
                    .create("plain", lasting)
                    .create("admin", lasting)
                    .run(new Request.UpdateQueue("./journal$", lasting));
            programs.add(new Correspondent(this, site));
        }
    }

    private void act() {
        Correspondent program = fleet.pick(programs);
        int dice = fleet.random.nextInt(100);
        if (dice < 42) {
            program.send(dice < 10 && largeBodiesLeft-- > 0);
        } else if (dice < 75) {
            program.receive();
        } else if (dice < 78) {
            program.purge();
        } else if (dice < 88) {
            mishaps.disturbNetwork();
        } else {
            mishaps.disturbMachine();
        }
    }

    long nowMs() {
        return fleet.nowNs / 1_000_000;
    }

    void add(Letter letter) {
        letters.put(List.of(letter.envelope.id(), letter.to.path(letter.queue)), letter);
    }

    void onPurged(Site site, String queue) {
        letters.values().forEach(letter -> letter.mayBePurged |= letter.to.equals(site) && letter.queue.equals(queue));
    }

    Letter identify(String destination, Delivery delivery) {
        Letter letter = letters.get(List.of(Envelope.decode(delivery.message()).id(), destination));
        Ledger.require(
                letter != null && Samples.equal(delivery.message(), letter.envelope.encode()),
                () -> "never sent to " + destination + ", or altered: " + letter);
        letter.require(delivery.provenance().source().equals(letter.from.name()), "its source is wrong");
        return letter;
    }

    Letter onSeen(Site at, String queue, Delivery delivery, long askedMs) {
        Letter letter = identify(at.path(queue), delivery);
        letter.seen = true;
        Terms terms = letter.terms();
        if (!mishaps.clocksJump) {
            letter.require(
                    delivery.arrivedMs() - epochMs + letter.slackMs() >= letter.posting.issuedMs + terms.delayMs(),
                    "it came before its delay was over");
            letter.require(
                    !letter.isLocal()
                            || terms.receiveMs() == Terms.NEVER
                            || askedMs <= letter.posting.answeredMs + terms.delayMs() + terms.receiveMs() + 1,
                    "it was handed out after its time");
        }
        return letter;
    }

    private void balance() {
        for (Site site : fleet.sites) {
            site.run(new Request.UpdateQueue("small", QueueOptions.defaults().withQuota(QueueOptions.NO_QUOTA)));
        }
        fleet.sites.forEach(Site::flush);
        for (Site site : fleet.sites) {
            if (mishaps.clocksJump) {
                site.machine.scheduler.shiftWallClock(Duration.ofDays(10_000));
            }
            for (String queue : QUEUES) {
                fleet.poll(
                        () -> site.info(queue).locked() + site.info(queue).scheduled() == 0,
                        () -> "delays and loans in " + site.path(queue));
            }
        }
        fleet.runFor(Duration.ofMillis(2L << TIME_BITS));
        for (Site site : fleet.sites) {
            QUEUES.forEach(queue -> {
                drain(site, queue, "");
                drain(site, queue, ";retry");
            });
        }
        fleet.runFor(Duration.ofSeconds(2));
        fleet.sites.forEach(Site::flush);
        fleet.sites.forEach(this::collectTraces);
        for (Letter letter : letters.values()) {
            count(letter, letter.check());
        }
    }

    /** What is left has no timer, and the index has to find it. */
    private void drain(Site site, String queue, String subqueue) {
        for (Delivery delivery : site.expect(Reply.Messages.class, Samples.peek(queue + subqueue, 0, 20))
                .deliveries()) {
            Letter letter = identify(site.path(queue), delivery);
            List<Delivery> found = site.expect(
                            Reply.Messages.class, Samples.peek(queue + subqueue, new Selector.Id(letter.envelope.id())))
                    .deliveries();
            letter.require(
                    found.size() == 1 && found.get(0).lookupId() == delivery.lookupId(),
                    "it cannot be found by its id");
        }
        long count = subqueue.isEmpty()
                ? site.info(queue).count() - site.info(queue + ";retry").count()
                : site.info(queue + subqueue).count();
        List<Delivery> taken = site.take(queue + subqueue);
        Ledger.require(taken.size() == count, () -> "a timer did not go off in " + site.path(queue) + subqueue);
        for (Delivery delivery : taken) {
            Letter letter = onSeen(site, queue, delivery, 0);
            letter.require(letter.terms().receiveMs() == Terms.NEVER, "it has outlived its time");
            letter.require(
                    delivery.moves() == letter.moves && subqueue.isEmpty() == (letter.moves % 2 == 0),
                    "it was moved " + letter.moves + " times, and says otherwise");
            letter.received++;
        }
    }

    private void collectTraces(Site site) {
        for (String queue : QUEUES) {
            site.take(queue + ";journal").forEach(copy -> identify(site.path(queue), copy).queueJournal++);
        }
        for (Delivery copy : site.take("./journal$")) {
            Letter letter = identify(destinationOf(site, copy), copy);
            letter.require(letter.from.equals(site), "it is in the wrong machine's journal");
            letter.machineJournal++;
        }
        site.take("./deadletter$").forEach(dead -> onDeadLetter(site, dead, false));
        site.take("./xactdeadletter$").forEach(dead -> onDeadLetter(site, dead, true));
        for (Delivery told : site.take("admin")) {
            Envelope envelope = Envelope.decode(told.message());
            Properties properties = Properties.decode(envelope.properties());
            Letter letter = letters.get(List.of(
                    MessageId.parse(properties.correlationId()),
                    Relocation.fromAfar(told.provenance().source(), properties.responseQueue())));
            Acknowledgment outcome = envelope.terms().acknowledgment();
            letter.require(
                    letter.from.equals(site)
                            && Samples.equal(
                                    envelope.inlineBody(),
                                    outcome.isPositive() ? Bytes.EMPTY : letter.envelope.inlineBody()),
                    "its acknowledgment is wrong");
            letter.acknowledgments.add(outcome);
        }
        ManagerStatus status = site.status();
        Ledger.require(status.messages() == 0 && status.bytes() == 0, () -> "drained, and yet " + status);
    }

    private void onDeadLetter(Site site, Delivery dead, boolean transactional) {
        Letter letter = identify(destinationOf(site, dead), dead);
        Acknowledgment outcome = dead.provenance().outcome();
        boolean atSource = transactional || outcome.type() == AcknowledgeType.NEGATIVE_ARRIVAL;
        letter.require(
                transactional == letter.posting.together && site.equals(atSource ? letter.from : letter.to),
                "it is in the wrong dead-letter queue");
        Terms terms = letter.terms();
        long receiveMs = terms.receiveMs() == Terms.NEVER ? Terms.NEVER : terms.delayMs() + terms.receiveMs();
        long lifeMs = outcome == Acknowledgment.RECEIVE_TIMEOUT
                ? receiveMs
                : outcome == Acknowledgment.REACH_QUEUE_TIMEOUT ? Math.min(receiveMs, terms.reachMs()) : 0;
        long ageMs = dead.arrivedMs() - epochMs - letter.posting.issuedMs;
        letter.require(
                mishaps.clocksJump || ageMs + letter.slackMs() >= lifeMs, "it expired after only " + ageMs + " ms");
        letter.deadLetters.add(outcome);
    }

    private static String destinationOf(Site holder, Delivery delivery) {
        return Relocation.fromAfar(holder.name(), delivery.provenance().destination());
    }

    private void count(Letter letter, @Nullable Acknowledgment end) {
        Map<Event, Boolean> reached = Map.of(
                Event.EXPIRED_ON_THE_WAY,
                end == Acknowledgment.REACH_QUEUE_TIMEOUT,
                Event.EXPIRED_IN_QUEUE,
                end == Acknowledgment.RECEIVE_TIMEOUT,
                Event.REJECTED,
                end == Acknowledgment.RECEIVE_REJECTED,
                Event.PURGE_REPORTED,
                end == Acknowledgment.QUEUE_PURGED,
                Event.DELAYED,
                letter.seen && letter.terms().delayMs() > 0,
                Event.MOVED,
                letter.moves > 0,
                Event.RETURNED_TO_SOURCE,
                !letter.isLocal()
                        && letter.posting.together
                        && letter.seen
                        && letter.machineJournal + letter.deadLetters.size() > 0);
        reached.forEach((event, happened) -> {
            if (happened) {
                fleet.coverage.count(event);
            }
        });
    }
}
