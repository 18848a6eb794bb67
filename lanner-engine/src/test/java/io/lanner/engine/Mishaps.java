package io.lanner.engine;

import java.time.Duration;
import java.util.List;
import java.util.Random;

/** The faults that strike a fleet's network and machines, and their end. */
final class Mishaps {
    boolean clocksJump = true;

    private final Fleet fleet;
    private final Random random;

    Mishaps(Fleet fleet) {
        this.fleet = fleet;
        this.random = fleet.random;
    }

    void disturbNetwork() {
        Site site = fleet.pick(fleet.sites);
        if (fleet.cables.isEmpty() || random.nextInt(5) == 0) {
            fleet.setCutOff(site, !site.cutOff && random.nextBoolean());
            return;
        }
        Cable cable = fleet.pick(fleet.cables);
        Cable.End end = random.nextBoolean() ? cable.dialler : cable.listener;
        switch (random.nextInt(5)) {
            case 0 -> cable.reset();
            case 1 -> end.cut();
            case 2 -> end.setStalled(true);
            default -> end.setStalled(false); // What it held back may by now have come again on a newer cable.
        }
    }

    void disturbMachine() {
        Site site = fleet.pick(fleet.sites);
        List<Site> down =
                fleet.sites.stream().filter(each -> !each.machine.isUp()).toList();
        if (!down.isEmpty() && random.nextInt(4) > 0) {
            down.forEach(this::start);
            return;
        }
        switch (site.machine.isUp() ? random.nextInt(7) : -1) {
            case 0 -> site.machine.kill();
            case 1 -> site.cutPower();
            case 2, 3 -> site.machine.strikeAt(1 + random.nextInt(8), site::cutPower);
            case 4 -> site.machine.beginStop();
            case 5 ->
                site.machine.scheduler.shiftWallClock(Duration.ofDays(clocksJump ? random.nextInt(800) - 400 : 0));
            case 6 -> site.machine.disk.failNextSync(true);
            default -> start(site);
        }
    }

    void start(Site site) {
        site.machine.spare();
        site.machine.disk.failNextSync(false);
        if (site.machine.disk.failedSyncs() > 0) {
            site.machine.disk.losePower();
        }
        site.start();
    }

    /** A pause that is mostly short. */
    void letTimePass() {
        fleet.runFor(Duration.ofNanos(1000L << random.nextInt(random.nextInt(10) == 0 ? 25 : 14)));
    }

    void end() {
        for (Site site : fleet.sites) {
            site.machine.spare();
            site.machine.disk.failNextSync(false);
            fleet.setCutOff(site, false);
        }
        for (Cable cable : fleet.cables) {
            cable.dialler.setStalled(false);
            cable.listener.setStalled(false);
        }
        fleet.runFor(Duration.ofSeconds(1)); // A fault that has struck may still be on its way to stopping a process.
        fleet.sites.stream().filter(site -> !site.machine.isUp()).forEach(this::start);
    }
}
