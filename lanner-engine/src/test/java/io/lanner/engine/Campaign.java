package io.lanner.engine;

import java.util.function.LongConsumer;

/** Runs many simulations, and says how to replay the first that fails. {@code torture/simulation} starts here. */
public final class Campaign {
    private static final int EXHAUSTIVE_ACTIONS = 200;
    private static final int SEEDS_PER_EXHAUSTIVE = 500;

    final Coverage coverage = new Coverage();

    void random(long seed) {
        run(Simulation.random(seed, coverage), "random " + seed);
    }

    /** Crashes before each change to the disk in turn, and returns how many there were. */
    long exhaustive(long seed, CrashPoint.Kind kind) {
        long change = 1;
        while (crashAt(seed, kind, change)) {
            change++;
        }
        return change - 1;
    }

    /** Returns whether the run got so far. */
    boolean crashAt(long seed, CrashPoint.Kind kind, long change) {
        CrashPoint point = new CrashPoint(change, kind);
        run(
                new Simulation(seed, SimulatedMachine.TINY, EXHAUSTIVE_ACTIONS, point, coverage),
                "point " + seed + " " + kind + " " + change);
        return point.hasStruck();
    }

    void fleet(long seed) {
        run(new FleetSimulation(seed, coverage)::run, "fleet " + seed);
    }

    void fate(long seed) {
        run(new FateSimulation(seed, coverage)::run, "fate " + seed);
    }

    void enterprise(long seed) {
        run(new EnterpriseSimulation(seed, coverage)::run, "enterprise " + seed);
    }

    void move(long seed) {
        run(new MoveSimulation(seed, coverage)::run, "move " + seed);
    }

    static void run(Simulation simulation, String arguments) {
        run(simulation::run, arguments);
    }

    private static void run(Runnable simulation, String arguments) {
        try {
            simulation.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(e.getMessage() + "\nreplay it with: torture/simulation " + arguments, e);
        }
    }

    public static void main(String[] arguments) {
        Campaign campaign = new Campaign();
        switch (arguments[0]) {
            case "random" -> campaign.random(Long.parseLong(arguments[1]));
            case "fleet" -> campaign.fleet(Long.parseLong(arguments[1]));
            case "fleets" -> repeat(arguments, campaign::fleet);
            case "fate" -> campaign.fate(Long.parseLong(arguments[1]));
            case "fates" -> repeat(arguments, campaign::fate);
            case "enterprise" -> campaign.enterprise(Long.parseLong(arguments[1]));
            case "enterprises" -> repeat(arguments, campaign::enterprise);
            case "move" -> campaign.move(Long.parseLong(arguments[1]));
            case "moves" -> repeat(arguments, campaign::move);
            case "large" ->
                new LargeEnterprise(Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]), campaign.coverage)
                        .run()
                        .forEach(System.out::println);
            case "point" ->
                campaign.crashAt(
                        Long.parseLong(arguments[1]),
                        CrashPoint.Kind.valueOf(arguments[2]),
                        Long.parseLong(arguments[3]));
            default ->
                campaign.many(Long.parseLong(arguments[0]), arguments.length > 1 ? Long.parseLong(arguments[1]) : 1);
        }
        System.out.println("Passed, reaching " + campaign.coverage);
    }

    private static void repeat(String[] arguments, LongConsumer simulation) {
        long seeds = Long.parseLong(arguments[1]);
        long first = arguments.length > 2 ? Long.parseLong(arguments[2]) : 1;
        for (long done = 1; done <= seeds; done++) {
            simulation.accept(first + done - 1);
            if (done % 1000 == 0 || done == seeds) {
                System.out.println(done + " " + arguments[0] + " have passed");
            }
        }
    }

    private void many(long seeds, long first) {
        long points = 0;
        for (long done = 1; done <= seeds; done++) {
            long seed = first + done - 1;
            random(seed);
            if (done % SEEDS_PER_EXHAUSTIVE == 0) {
                for (CrashPoint.Kind kind : CrashPoint.Kind.values()) {
                    points += exhaustive(seed, kind);
                }
            }
            if (done % 100 == 0 || done == seeds) {
                System.out.println(done + " seeds and " + points + " crash points have passed");
            }
        }
    }
}
