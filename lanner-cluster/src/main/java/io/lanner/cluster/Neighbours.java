package io.lanner.cluster;

import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/** Asks the other replicas for their reports, each on a thread of its own, and keeps the last of each. Thread-safe. */
final class Neighbours {
    private static final long POLL_MS = 250;

    /** While there is no group, somebody is waiting for one. */
    private static final long FOUNDING_POLL_MS = 40;

    private static final long CALL_MS = 2000;

    /** @param problem why it has not answered since; empty if it has */
    record Sighting(@Nullable Report report, String problem) {}

    private final Wires wires;
    private final Halt halt;
    private final Map<String, Sighting> sightings = new ConcurrentHashMap<>();
    private final Map<String, Thread> pollers = new ConcurrentHashMap<>();

    Neighbours(Wires wires, Halt halt) {
        this.wires = wires;
        this.halt = halt;
    }

    /** From now on it asks those, and no others. */
    void keepUpWith(Set<String> addresses) {
        pollers.keySet().retainAll(addresses);
        sightings.keySet().retainAll(addresses);
        for (String address : addresses) {
            if (!pollers.containsKey(address)) {
                Thread poller = Threads.daemon("lanner-replica-poll", () -> poll(address));
                pollers.put(address, poller);
                poller.start();
            }
        }
    }

    private void poll(String address) {
        boolean founding = true;
        do {
            try {
                Report report = Report.decode(wires.call(address, Wires.REPORT, ByteString.EMPTY, CALL_MS)
                        .fields());
                if (!report.fellow().address().equals(address)) {
                    throw new IOException(
                            "it goes by the address " + report.fellow().address());
                }
                sightings.put(address, new Sighting(report, ""));
                founding = report.charter() == null;
            } catch (IOException | MessageQueueException e) {
                sightings.put(address, new Sighting(at(address).report(), String.valueOf(e.getMessage())));
            }
        } while (Threads.pause(founding ? FOUNDING_POLL_MS : POLL_MS)
                && !halt.isSet()
                && Thread.currentThread().equals(pollers.get(address)));
    }

    Sighting at(String address) {
        return sightings.getOrDefault(address, new Sighting(null, "it has not answered yet"));
    }

    /** Of those that answer. */
    List<Report> reports() {
        return sightings.values().stream()
                .filter(each -> each.problem().isEmpty())
                .map(Sighting::report)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Empty if it does not answer, or another does in its place. */
    Optional<Report> reportOf(Fellow fellow) {
        return reports().stream()
                .filter(report -> report.fellow().equals(fellow))
                .findAny();
    }
}
