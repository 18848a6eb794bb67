package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.store.Geometry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Several simulated machines and the network between them, all in one thread and from one seed. */
final class Fleet {
    static final Geometry ROOMY = new Geometry(512, 512 << 10, 2 << 10, 256 << 10);
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    final Random random;
    final Geometry geometry;
    final Coverage coverage;
    final List<Site> sites = new ArrayList<>();
    final List<Cable> cables = new ArrayList<>();
    final SimulatedConsensus consensus = new SimulatedConsensus();

    /** Pairs of machines between which nothing passes. */
    private final Set<Set<Site>> severed = new HashSet<>();

    private final TreeSet<Site> byDue =
            new TreeSet<>(Comparator.comparingLong((Site site) -> site.dueNs).thenComparingInt(site -> site.number));
    private final Set<Site> stirred = new LinkedHashSet<>();

    long latencyNs = 200_000;
    long nsPerByte;
    long nowNs;
    long bytesCarried;
    Consumer<Bytes> onCarried = bytes -> {};
    int lastId;

    Fleet(long seed) {
        this(seed, ROOMY, new Coverage());
    }

    Fleet(long seed, Geometry geometry, Coverage coverage) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.geometry = geometry;
        this.coverage = coverage;
    }

    /** It is not yet running. */
    Site add(String name) {
        Site site = new Site(this, name);
        sites.add(site);
        site.machine.scheduler.onWork = () -> stirred.add(site);
        return site;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Site site(SimulatedMachine machine) {
        return sites.stream()
                .filter(site -> site.machine.equals(machine))
                .findFirst()
                .orElseThrow();
    }

    @Nullable
    Site siteAt(String address) {
        return sites.stream()
                .filter(site -> site.address.equals(address))
                .findFirst()
                .orElse(null);
    }

    /** The newest that is open at either end. */
    Cable cable(Site one, Site other) {
        return cables.stream()
                .filter(cable -> !cable.isDead() && cable.joins(one, other))
                .reduce((first, last) -> last)
                .orElseThrow();
    }

    void setCutOff(Site site, boolean cutOff) {
        site.cutOff = cutOff;
        wakeCables();
    }

    void setSevered(Site one, Site other, boolean cut) {
        if (cut) {
            severed.add(Set.of(one, other));
        } else {
            severed.remove(Set.of(one, other));
        }
        wakeCables();
    }

    void mendAll() {
        severed.clear();
        wakeCables();
    }

    boolean passes(Site one, Site other) {
        return !one.cutOff
                && !other.cutOff
                && (severed.isEmpty() || one.equals(other) || !severed.contains(Set.of(one, other)));
    }

    private void wakeCables() {
        for (Cable cable : cables) {
            cable.dialler.wake(0);
            cable.listener.wake(0);
        }
    }

    void post(Site site, long delayNs, Runnable task) {
        site.machine.scheduler.engine.schedule(task, Math.max(0, nowNs + delayNs - site.machine.scheduler.elapsedNs()));
    }

    void catchUp(Site site) {
        site.machine.scheduler.pass(Math.max(0, nowNs - site.machine.scheduler.elapsedNs()));
    }

    void runFor(Duration duration) {
        long limitNs = nowNs + duration.toNanos();
        while (nowNs < limitNs) {
            step(limitNs);
        }
        cables.removeIf(Cable::isDead);
    }

    void runUntil(BooleanSupplier condition, Supplier<String> what) {
        long limitNs = nowNs + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            Ledger.require(nowNs < limitNs, () -> "it hangs, waiting for " + what.get());
            step(limitNs);
        }
    }

    /** Waits until all that run have published their queues, and have the same directory. */
    void agree() {
        List<Site> up = sites.stream()
                .filter(site -> site.machine.isUp() && !site.cutOff)
                .toList();
        poll(
                () -> up.stream()
                        .map(Site::directory)
                        .allMatch(status -> status.unpublished() == 0
                                && status.version() == up.get(0).directory().version()),
                () -> "one directory: "
                        + up.stream()
                                .map(site -> site.name() + " " + site.directory())
                                .toList());
    }

    /** For a condition that makes calls of its own. */
    void poll(BooleanSupplier condition, Supplier<String> what) {
        long limitNs = nowNs + PATIENCE.toNanos();
        for (long pauseMs = 10; !condition.getAsBoolean(); pauseMs = Math.min(2 * pauseMs, 4000)) {
            Ledger.require(nowNs < limitNs, () -> "it hangs, waiting for " + what.get());
            runFor(Duration.ofMillis(pauseMs));
        }
    }

    /** Runs a task of the machine that has the earliest. */
    private void step(long limitNs) {
        stirred.forEach(this::reschedule);
        stirred.clear();
        while (!byDue.isEmpty() && byDue.first().dueNs != dueOf(byDue.first())) {
            reschedule(byDue.first());
        }
        Site earliest = byDue.isEmpty() || byDue.first().dueNs >= limitNs ? null : byDue.first();
        nowNs = Math.max(nowNs, earliest == null ? limitNs : earliest.dueNs);
        if (earliest != null) {
            catchUp(earliest);
            earliest.machine.step(limitNs);
            MessageQueueException failure = earliest.machine.failure();
            if (failure != null && earliest.machine.disk.failedSyncs() == 0) {
                throw new AssertionError(earliest.name() + " stopped: " + failure.getMessage(), failure);
            }
        }
    }

    private void reschedule(Site site) {
        byDue.remove(site);
        site.dueNs = dueOf(site);
        byDue.add(site);
    }

    private static long dueOf(Site site) {
        return site.machine.isUp() ? site.machine.scheduler.nextNs() : Long.MAX_VALUE;
    }
}
