package io.lanner.benchmarks.link;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Acknowledges exactly what was taken, in as few frames as it can. A cumulative acknowledgement covers the whole
 * channel, so it must stop short of a delivery that still waits in another queue's inbox.
 */
final class RabbitAcknowledgements {
    interface Sender {
        void acknowledge(long tag, boolean andAllBefore) throws IOException;
    }

    private final Sender sender;
    private final List<Long> taken = new ArrayList<>();
    private final Set<Long> acknowledgedPastGap = new HashSet<>();
    private long firstGap = 1;

    RabbitAcknowledgements(Sender sender) {
        this.sender = sender;
    }

    void add(long tag) {
        taken.add(tag);
    }

    int waiting() {
        return taken.size();
    }

    void flush() throws IOException {
        Collections.sort(taken);
        int unbroken = 0;
        while (unbroken < taken.size() && taken.get(unbroken) == firstGap) {
            unbroken++;
            do {
                firstGap++;
            } while (!acknowledgedPastGap.isEmpty() && acknowledgedPastGap.remove(firstGap));
        }
        if (unbroken > 0) {
            sender.acknowledge(taken.get(unbroken - 1), unbroken > 1);
        }
        for (long tag : taken.subList(unbroken, taken.size())) {
            sender.acknowledge(tag, false);
            acknowledgedPastGap.add(tag);
        }
        taken.clear();
    }
}
