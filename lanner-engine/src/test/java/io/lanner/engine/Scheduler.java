package io.lanner.engine;

import io.lanner.store.Time;
import io.lanner.store.Workers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Plays every thread on one, in an order drawn from the seed, and keeps their clocks. */
final class Scheduler implements Time {
    private static final long START_MS = 1_800_000_000_000L;
    private static final int LONGEST_TASK_NS = 10_000;
    private static final int LONGEST_STALL_NS = 20_000_000;

    /** Stands for one thread: its tasks run in order, one at a time. */
    final class Lane implements Loop {
        final String name;
        private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
        private final int weight = 1 << random.nextInt(4);
        private final boolean stalls;
        private long stalledUntilNs;
        private boolean busy;

        private Lane(String name, boolean mayStall) {
            this.name = name;
            this.stalls = mayStall && random.nextBoolean();
        }

        @Override
        public void execute(Runnable task) {
            if (stalls && tasks.isEmpty() && random.nextInt(4) == 0) {
                stalledUntilNs = Math.max(stalledUntilNs, nowNs + random.nextInt(LONGEST_STALL_NS));
            }
            tasks.add(task);
            onWork.run();
        }

        @Override
        public void schedule(Runnable task, long delayNs) {
            timers.add(new Timer(nowNs + delayNs, timersSet++, this, task));
            onWork.run();
        }

        private boolean isReady() {
            return !busy && !tasks.isEmpty() && stalledUntilNs <= nowNs;
        }
    }

    private record Timer(long dueNs, long order, Lane lane, Runnable task) {}

    final Lane engine;

    /** All that is outside the queue manager's process, and outlives it. */
    final Lane outside;

    /** Hears that something may be due sooner than was. */
    Runnable onWork = () -> {};

    private final Random random;
    private final List<Lane> workers;
    private final List<Lane> lanes;
    private final PriorityQueue<Timer> timers =
            new PriorityQueue<>(Comparator.comparingLong(Timer::dueNs).thenComparingLong(Timer::order));
    private long timersSet;
    private long nowNs;
    private long wallShiftMs;
    private Lane current;
    private @Nullable Throwable failure;

    Scheduler(Random random) {
        this.random = random;
        engine = new Lane("engine", false);
        outside = new Lane("outside", false);
        workers = List.of(
                new Lane("log", true), new Lane("reads", true), new Lane("bodies", true), new Lane("upkeep", true));
        lanes = List.of(engine, outside, workers.get(0), workers.get(1), workers.get(2), workers.get(3));
        current = engine;
    }

    Workers workers() {
        return new Workers(engine, workers.get(0), workers.get(1), workers.get(2), workers.get(3));
    }

    Lane current() {
        return current;
    }

    @Override
    public long wallMs() {
        return START_MS + wallShiftMs + nowNs / 1_000_000;
    }

    @Override
    public long elapsedNs() {
        return nowNs;
    }

    /** Time passes and nothing runs. */
    void pass(long ns) {
        nowNs += ns;
    }

    /** Checkpoints and compactions get no turn for so long. */
    void stallUpkeep(Duration duration) {
        workers.get(3).stalledUntilNs = nowNs + duration.toNanos();
    }

    /** When it next has something to run. */
    long nextNs() {
        long nextNs = timers.isEmpty() ? Long.MAX_VALUE : timers.peek().dueNs();
        for (Lane lane : lanes) {
            nextNs = lane.tasks.isEmpty() ? nextNs : Math.min(nextNs, lane.stalledUntilNs);
        }
        return Math.max(nowNs, nextNs);
    }

    void shiftWallClock(Duration by) {
        wallShiftMs += by.toMillis();
    }

    /** Runs one task, or else waits for the next but not past the limit. Throws what any task has thrown. */
    void step(long limitNs) {
        if (!runOne()) {
            nowNs = Math.max(nowNs, Math.min(limitNs, nextNs()));
        }
        if (failure instanceof AssertionError broken) {
            throw broken;
        } else if (failure != null) {
            throw new AssertionError("a task threw " + failure, failure);
        }
    }

    /** Runs a task of a lane that is not in the middle of one, so it can be called from within a task. */
    boolean runOne() {
        while (!timers.isEmpty() && timers.peek().dueNs() <= nowNs) {
            Timer timer = timers.remove();
            timer.lane().tasks.add(timer.task());
        }
        Lane chosen = null;
        int weights = 0;
        for (Lane lane : lanes) {
            if (lane.isReady()) {
                weights += lane.weight;
                chosen = random.nextInt(weights) < lane.weight ? lane : chosen;
            }
        }
        if (chosen != null) {
            run(chosen);
        }
        return chosen != null;
    }

    /** Delivers what had left a process that has now ended. */
    void finishOutside() {
        while (!outside.tasks.isEmpty()) {
            outside.tasks.remove().run();
        }
    }

    boolean workersAreIdle() {
        return workers.stream().allMatch(lane -> lane.tasks.isEmpty());
    }

    /** Forgets all that the queue manager's process was going to do. */
    void endProcess() {
        engine.tasks.clear();
        workers.forEach(lane -> lane.tasks.clear());
        timers.removeIf(timer -> !timer.lane().equals(outside));
    }

    private void run(Lane lane) {
        Lane interrupted = current;
        current = lane;
        lane.busy = true;
        nowNs += 1 + random.nextInt(LONGEST_TASK_NS);
        try {
            lane.tasks.remove().run();
        } catch (RuntimeException | AssertionError e) {
            // Thrown from here, it could land in the interrupted task and pass for a failure of the disk.
            failure = failure == null ? e : failure;
        } finally {
            lane.busy = false;
            current = interrupted;
        }
    }
}
