package io.lanner.jta;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A place in two-phase commit, and the resource that the coordinator turns to first. */
record KillPoint(Phase phase, Resource first) {
    enum Resource {
        QUEUE,
        DATABASE
    }

    enum Phase {
        UNPREPARED,
        BETWEEN_PREPARES,
        UNDECIDED,
        DECIDED,
        BETWEEN_COMMITS
    }

    static final List<KillPoint> ALL = Stream.of(Phase.values())
            .flatMap(phase -> Stream.of(Resource.values()).map(first -> new KillPoint(phase, first)))
            .toList();

    /** Also its queue, and the body of its message. */
    String name() {
        return (phase + "-" + first + "-first").toLowerCase(Locale.ROOT);
    }

    boolean hasPrepared(Resource resource) {
        return phase == Phase.BETWEEN_PREPARES ? resource == first : phase != Phase.UNPREPARED;
    }

    boolean isDecided() {
        return phase == Phase.DECIDED || phase == Phase.BETWEEN_COMMITS;
    }

    boolean isInDoubt(Resource resource) {
        return hasPrepared(resource) && !(phase == Phase.BETWEEN_COMMITS && resource == first);
    }
}
