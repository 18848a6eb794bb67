package io.lanner.engine.state;

import io.lanner.core.DeadLetter;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Views;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Why each dead letter is one. Letters that were set aside together share an entry, under the last one's counter. */
public final class Notes {
    private final PagedMap byCounter;
    private final List<DeadLetter> reasons = new ArrayList<>();
    private final Map<DeadLetter, Integer> numbers = new HashMap<>();

    Notes(Store store) {
        byCounter = store.newMap(1);
    }

    public boolean isEmpty() {
        return reasons.isEmpty();
    }

    public @Nullable DeadLetter of(Item letter) {
        return byCounter.seek(letter.counter()) ? reasons.get((int) byCounter.value(0)) : null;
    }

    void add(long throughCounter, DeadLetter reason) {
        byCounter.insert(throughCounter).setValue(0, numberOf(reason));
    }

    void clear() {
        byCounter.clear();
        reasons.clear();
        numbers.clear();
    }

    void save(Encoder out) {
        byCounter.save(out.putList(reasons, Views::put));
    }

    void restore(Decoder in) {
        in.getList(Views::getDeadLetter).forEach(this::numberOf);
        byCounter.restore(in);
    }

    void describe(Consumer<Change> changes) {
        for (boolean more = byCounter.seek(0); more; more = byCounter.next()) {
            changes.accept(new TransferChange.Noted(byCounter.key(), reasons.get((int) byCounter.value(0))));
        }
    }

    private int numberOf(DeadLetter reason) {
        if (numbers.putIfAbsent(reason, reasons.size()) == null) {
            reasons.add(reason);
        }
        return Objects.requireNonNull(numbers.get(reason));
    }
}
