package io.lanner.engine.state;

import io.lanner.core.wire.LookupIds;
import io.lanner.engine.state.TransferChange.EraOpened;
import io.lanner.engine.state.TransferChange.Receipted;
import io.lanner.engine.state.TransferChange.Steered;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * What an outgoing queue has beside its messages.
 *
 * <p>Its messages fall into <i>eras</i>, one for each run that sent any, and each band of an era is a stream. An era's
 * id is random, so what is sent after a restore, or by a copy, can never pass for something delivered before.
 */
public final class Route {
    private static final int RECEIPTS_PER_BAND = 16;

    private final TreeMap<Long, EraOpened> eras = new TreeMap<>();
    private final Map<Integer, List<Receipted>> receipts = new TreeMap<>();
    private final Map<Integer, TransferChange.Mailed> mailed = new TreeMap<>();
    private TransferChange.Followed home;
    private Steered steering;
    private TransferChange.Sequenced sequence;

    Route(int queue) {
        steering = new Steered(queue, false, false, "", 0, 0, 0);
        home = new TransferChange.Followed(queue, "");
        sequence = new TransferChange.Sequenced(queue, 0, 0, -1);
    }

    public Steered steering() {
        return steering;
    }

    /** Its id is 0 unless it has sent transactional messages to MSMQ. */
    public TransferChange.Sequenced sequence() {
        return sequence;
    }

    /** Where its public queue has moved to, or empty. */
    public String home() {
        return home.destination();
    }

    /** Whether a relay may have a copy of it, which could arrive at any time. */
    public boolean mayBeInThePost(Item item) {
        TransferChange.Mailed last = mailed.isEmpty() ? null : mailed.get(LookupIds.bandOf(item.lookupId()));
        return last != null && item.lookupId() <= last.through();
    }

    public UUID streamOf(Item item) {
        UUID era = Objects.requireNonNull(eras.floorEntry(item.counter()), "every outgoing message has an era")
                .getValue()
                .id();
        return new UUID(
                era.getMostSignificantBits() + LookupIds.bandOf(item.lookupId()), era.getLeastSignificantBits());
    }

    /** The lowest lookup id past the message's stream. */
    public long endOfStream(Item item) {
        Long next = eras.higherKey(item.counter());
        int band = LookupIds.bandOf(item.lookupId());
        return next == null ? LookupIds.startOfBand(band + 1) : LookupIds.startOfBand(band) | next;
    }

    /** The destination's last word on each of the band's latest streams, oldest first. */
    public List<Receipted> receipts(int band) {
        return receipts.getOrDefault(band, List.of());
    }

    public Position receipted(int band, UUID stream) {
        int index = indexOf(receipts(band), stream);
        return index < 0 ? Position.START : receipts(band).get(index).position();
    }

    private static int indexOf(List<Receipted> kept, UUID stream) {
        int index = kept.size() - 1;
        while (index >= 0 && !kept.get(index).stream().equals(stream)) {
            index--;
        }
        return index;
    }

    void steer(Steered next) {
        if (!next.redirect().equals(steering.redirect())) {
            receipts.clear();
        }
        steering = next;
    }

    void follow(TransferChange.Followed next) {
        receipts.clear();
        home = next;
    }

    void note(TransferChange.Mailed next) {
        mailed.put(LookupIds.bandOf(next.through()), next);
    }

    void note(TransferChange.Sequenced next) {
        sequence = next;
    }

    void open(EraOpened era) {
        eras.put(era.firstCounter(), era);
        Long needed = eras.floorKey(era.oldestCounter());
        if (needed != null) {
            eras.headMap(needed).clear();
        }
    }

    void note(Receipted receipt) {
        List<Receipted> kept = receipts.computeIfAbsent(receipt.band(), band -> new ArrayList<>());
        int index = indexOf(kept, receipt.stream());
        if (index >= 0) {
            kept.set(index, receipt);
            return;
        }
        kept.removeIf(earlier -> earlier.position().accepted() == 0); // The destination can lose nothing of those.
        if (kept.size() == RECEIPTS_PER_BAND) {
            kept.remove(0);
        }
        kept.add(receipt);
    }

    void describe(Consumer<Change> changes) {
        changes.accept(steering);
        if (!home().isEmpty()) {
            changes.accept(home);
        }
        if (sequence.id() != 0) {
            changes.accept(sequence);
        }
        mailed.values().forEach(changes);
        eras.values().forEach(changes);
        receipts.values().forEach(kept -> kept.forEach(changes));
    }
}
