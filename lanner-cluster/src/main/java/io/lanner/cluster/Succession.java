package io.lanner.cluster;

import io.lanner.GatewayAccess;
import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.OperatorRequest;
import io.lanner.core.wire.Reply;
import io.lanner.embedded.Host;
import io.lanner.engine.Mandate;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts a replica's queue manager in office when Raft makes it the leader, and takes it out again. For the one thread that runs the replica. */
final class Succession implements Lender {

    private static final long POLL_MS = 2;

    private final System.Logger log = System.getLogger(Replica.class.getName());
    private final Charter charter;
    private final Keeper keeper;
    private final Roll roll;
    private final Throne throne;
    private @Nullable Reign reign;
    private volatile Throne.@Nullable Service service;
    private volatile boolean holdsStore;

    Succession(Charter charter, Keeper keeper, Roll roll, Throne throne) {
        this.charter = charter;
        this.keeper = keeper;
        this.roll = roll;
        this.throne = throne;
    }

    /** Whether the store is the engine's, or about to be. Any thread may ask. */
    boolean holdsStore() {
        return holdsStore;
    }

    /** Any thread may ask. */
    Optional<Host> host() {
        return Optional.ofNullable(service).map(Throne.Service::host);
    }

    void step(Sitting sitting) throws IOException {
        Throne.Service serving = service;
        Reign current = reign;
        if (serving != null && current != null) {
            Fellow heir = current.heir();
            if (heir != null
                    || current.ended.isDone()
                    || serving.host().inside().engine().stopped().isDone()) {
                leave(sitting, heir);
            }
            return;
        }
        boolean caughtUp = keeper.step(sitting.node, sitting.agreed);
        Follower follower = keeper.follower();
        if (sitting.node.leads() && keeper.wantsCopy()) {
            // Meanwhile it has served to bring the others' logs up to date.
            leave(sitting, roll.bestHeir().orElse(null));
        } else if (sitting.node.leads() && caughtUp && follower != null && isSafeToServe(follower)) {
            claim(sitting, follower);
        }
    }

    /** Until most have a copy, the loss of the seed would take all that was acknowledged since with it. */
    private boolean isSafeToServe(Follower follower) {
        return charter.beganEmpty()
                || follower.place().run() != Place.NO_RUN
                || roll.areMost(roll.reports().stream().filter(Report::hasStore).count());
    }

    private void claim(Sitting sitting, Follower follower) throws IOException {
        Reign claimed = new Reign(sitting.node, charter, roll, keeper::onCheckpoint);
        sitting.agreed.reign = claimed;
        claimed.open();
        while (follower.place().run() != claimed.run) {
            if (claimed.ended.isDone() || !sitting.node.leads() || keeper.wantsCopy()) {
                claimed.end();
                return;
            } else if (keeper.step(sitting.node, sitting.agreed)) {
                Threads.pause(POLL_MS);
            }
        }
        holdsStore = true;
        keeper.release();
        try {
            service = throne.take(claimed);
            reign = claimed;
            log.log(Level.INFO, "This replica leads");
        } catch (RuntimeException e) {
            if (!claimed.ended.isDone()) {
                throw e;
            }
            holdsStore = false; // It was deposed while it started.
        }
    }

    /** Closes the queue manager, and if that has stopped by itself, throws why. With an heir, that one is made the leader. */
    void leave(Sitting sitting, @Nullable Fellow heir) throws IOException {
        Throne.Service serving = service;
        Reign current = reign;
        if (serving != null && current != null) {
            serving.close();
            current.end();
            service = null;
            reign = null;
            holdsStore = false;
            log.log(Level.INFO, "This replica no longer leads");
            throwUnlessDeposed(serving.host());
        }
        if (heir != null && sitting.node.leads()) {
            sitting.transferLeadTo(heir);
        }
    }

    /** For when Raft can no longer be counted on to agree anything. */
    void depose() {
        if (reign != null) {
            reign.end();
        }
    }

    private static void throwUnlessDeposed(Host host) {
        try {
            host.awaitStop();
        } catch (MessageQueueException e) {
            if (!Mandate.DEPOSED.equals(e.getMessage())) {
                throw e;
            }
        }
    }

    /** As a backup would. Any thread may call it. */
    @Override
    public Loan lend() throws IOException {
        Follower follower = keeper.follower();
        if (follower != null) {
            return follower.lend();
        }
        QueueManager manager = host().orElseThrow(() -> new IOException("it is changing roles"))
                .connect();
        try {
            long pin = GatewayAccess.call(manager, new OperatorRequest.PinFiles(), Reply.Count.class)
                    .count();
            return new Loan(pin, () -> takeBack(manager, pin));
        } catch (MessageQueueException e) {
            manager.close();
            throw e;
        }
    }

    private static boolean takeBack(QueueManager manager, long pin) {
        try (manager) {
            return GatewayAccess.call(manager, new OperatorRequest.UnpinFiles(pin), Reply.Count.class)
                            .count()
                    > 0;
        } catch (MessageQueueException stopped) {
            return false;
        }
    }
}
