package io.lanner.engine.state;

import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** How far each stream that ever came here has been taken. None is forgotten: a restored sender may offer it again. */
public final class Positions {
    private static final int VALUES = 5;

    private final WideKeys byStream;
    private final Map<UUID, List<Refusal>> refusals = new LinkedHashMap<>();

    private final Map<UUID, String> receipts = new LinkedHashMap<>();

    Positions(Store store) {
        byStream = new WideKeys(store.newMap(VALUES));
    }

    public Position of(UUID stream) {
        return byStream.find(stream.getMostSignificantBits(), stream.getLeastSignificantBits())
                ? current()
                : Position.START;
    }

    /** Those that the sender has not yet confirmed, in order. */
    public List<Refusal> refusals(UUID stream) {
        return refusals.getOrDefault(stream, List.of());
    }

    /** Where an SRMP stream wants its receipts; otherwise empty. */
    public String receiptsTo(UUID stream) {
        return receipts.getOrDefault(stream, "");
    }

    public boolean hasRoomForReceiptsTo(UUID stream, int most) {
        return receipts.size() < most || receipts.containsKey(stream);
    }

    void nameReceipts(UUID stream, String address) {
        receipts.put(stream, address);
    }

    void set(UUID stream, Position position) {
        PagedMap entry = byStream.findOrInsert(stream.getMostSignificantBits(), stream.getLeastSignificantBits());
        entry.setValue(1, position.lookupId()).setValue(2, position.stampMs());
        entry.setValue(3, position.accepted()).setValue(4, position.forgotten());
        if (!refusals.isEmpty() && refusals.containsKey(stream)) {
            List<Refusal> kept = refusals(stream);
            kept.removeIf(refusal -> refusal.through() <= position.forgotten());
            if (kept.isEmpty()) {
                refusals.remove(stream);
            }
        }
    }

    void refuse(UUID stream, Refusal refusal) {
        List<Refusal> kept = refusals.computeIfAbsent(stream, id -> new ArrayList<>());
        Refusal last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
        if (last != null && last.through() == refusal.after() && last.verdict().equals(refusal.verdict())) {
            kept.set(kept.size() - 1, new Refusal(last.after(), refusal.through(), last.verdict()));
        } else {
            kept.add(refusal);
        }
    }

    PagedMap pages() {
        return byStream.map();
    }

    void describeUnpaged(Consumer<Change> changes) {
        receipts.forEach((stream, address) -> changes.accept(new TransferChange.ReceiptsNamed(stream, address)));
        refusals.forEach(
                (stream, kept) -> kept.forEach(refusal -> changes.accept(new TransferChange.Refused(stream, refusal))));
    }

    void describePages(Consumer<Change> changes) {
        byStream.forEach((high, low) -> changes.accept(new TransferChange.Taken(new UUID(high, low), current())));
    }

    private Position current() {
        PagedMap map = byStream.map();
        return new Position(map.value(1), map.value(2), map.value(3), map.value(4));
    }
}
