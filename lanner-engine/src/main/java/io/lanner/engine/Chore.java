package io.lanner.engine;

import io.lanner.core.wire.Reply;
import io.lanner.engine.link.Motion;
import java.util.function.Consumer;

/** A petition that this machine makes by itself. One is under way at a time, and after a failure it waits longer and longer. */
final class Chore {
    private static final long FIRST_PAUSE_NS = 500_000_000;
    private static final long LONGEST_PAUSE_NS = 30_000_000_000L;

    private final Context context;
    private final Petitions petitions;
    private boolean underWay;
    private long pauseNs;
    private long notBeforeNs;
    private String failure = "";

    Chore(Context context, Petitions petitions) {
        this.context = context;
        this.petitions = petitions;
    }

    boolean isReady() {
        return !underWay
                && context.uplink().forwards()
                && context.liveMember(context.self()) != null
                && context.directory().isWhole()
                && (pauseNs == 0 || context.time().elapsedNs() >= notBeforeNs);
    }

    /** Why the last one failed; otherwise empty. */
    String failure() {
        return failure;
    }

    /** For when a controller has come within reach. */
    void hurry() {
        pauseNs = 0;
    }

    void submit(Motion motion, Consumer<Boolean> granted) {
        underWay = true;
        petitions.submit(motion, reply -> {
            underWay = false;
            failure = reply instanceof Reply.Failed failed ? failed.message() : "";
            pauseNs = failure.isEmpty() ? 0 : Math.min(LONGEST_PAUSE_NS, Math.max(FIRST_PAUSE_NS, 2 * pauseNs));
            notBeforeNs = context.time().elapsedNs() + pauseNs;
            granted.accept(failure.isEmpty());
        });
    }
}
