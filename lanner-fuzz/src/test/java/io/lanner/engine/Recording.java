package io.lanner.engine;

import io.lanner.core.QueueOptions;
import io.lanner.core.wire.AccessRequest;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Request;
import io.lanner.engine.state.State;
import io.lanner.store.Disk;
import io.lanner.store.Geometry;
import io.lanner.store.Store;
import io.lanner.store.Time;
import io.lanner.store.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What a few simulated fleets sent and wrote. Seeds that come from here follow the formats as they change. */
public final class Recording {
    public static final Geometry GEOMETRY = SimulatedMachine.SMALL;

    private static final int FLEETS = 8;
    private static final int ENTERPRISES = 3;

    private final List<Bytes> frames = new ArrayList<>();
    private final List<Bytes> backups = new ArrayList<>();
    private final List<Map<String, ByteBuffer>> directories = new ArrayList<>();

    private static final class Once {
        static final Recording MADE = new Recording();
    }

    private Recording() {
        for (int seed = 0; seed < FLEETS; seed++) {
            FleetSimulation trade = new FleetSimulation(seed, new Coverage());
            trade.afterSetUp = () -> copyDisks(trade.fleet);
            record(trade.fleet, trade::run);
        }
        FateSimulation fates = new FateSimulation(0, new Coverage());
        record(fates.fleet, fates::run);
        for (int seed = 0; seed < ENTERPRISES; seed++) {
            EnterpriseSimulation enterprise = new EnterpriseSimulation(seed, new Coverage());
            record(enterprise.fleet, enterprise::run);
            backUp(enterprise.fleet.sites.get(0));
            MoveSimulation moves = new MoveSimulation(seed, new Coverage());
            record(moves.fleet, moves::run);
        }
        Fleet office = new Fleet(0, GEOMETRY, new Coverage());
        record(office, () -> administer(office));
    }

    public static List<Bytes> frames() {
        return Once.MADE.frames;
    }

    /** Each is the only page of its backup. */
    public static List<Bytes> backups() {
        return Once.MADE.backups;
    }

    public static List<Map<String, ByteBuffer>> directories() {
        return Once.MADE.directories;
    }

    /** A disk in memory that starts with these files. */
    public static Disk diskOf(Map<String, ByteBuffer> files) {
        SimulatedDisk disk = new SimulatedDisk(new Random(0));
        disk.restore(files);
        return disk;
    }

    public static State emptyState() {
        return new State(emptyStore());
    }

    public static Store emptyStore() {
        try {
            return new Store(diskOf(Map.of()), GEOMETRY, Workers.direct(), Time.SYSTEM, new Random(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Map<String, ByteBuffer> filesOf(Disk disk) {
        return ((SimulatedDisk) disk).contents();
    }

    private void record(Fleet fleet, Runnable run) {
        fleet.onCarried = bytes -> {
            for (Decoder in = new Decoder(bytes); in.hasMore(); ) {
                frames.add(in.getBytes().copy());
            }
        };
        run.run();
        copyDisks(fleet);
    }

    /** What no simulation does to a directory. */
    private void administer(Fleet fleet) {
        Site hub = fleet.add("hub").start().create("./orders", QueueOptions.defaults());
        Site till = fleet.add("till").start().join(hub);

        backUp(hub);
        hub.amend(new Amendment.SetList("all", true))
                .amend(new Amendment.SetListMember("all", "./orders", true))
                .amend(new Amendment.SetList("few", true))
                .amend(new Amendment.SetList("few", false))
                .amend(new Amendment.Account(new AccessRequest.AddUser("enterprise:alice", null, false)))
                .amend(new Amendment.Account(new AccessRequest.SetGroup("enterprise:tills", true)))
                .amend(new Amendment.Account(
                        new AccessRequest.SetMember("enterprise:tills", "enterprise:alice", true)));
        hub.create("./old", QueueOptions.defaults());
        fleet.agree();
        hub.run(new Request.DeleteQueue("./old"));
        till.run(new EnterpriseRequest.RotateKeys(false));
        fleet.runFor(Duration.ofSeconds(10));
        backUp(hub);
    }

    private void backUp(Site controller) {
        backups.add(controller
                .expect(DirectoryReply.Page.class, new DirectoryRequest.Backup(0))
                .page()
                .copy());
    }

    private void copyDisks(Fleet fleet) {
        fleet.sites.forEach(site -> directories.add(site.backup()));
    }
}
