package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Provenance;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Where messages came from and what befell them. An item holds only a number, as thousands share one note. */
public final class Notes {
    /** The number of {@link Provenance#HERE}. */
    public static final int NONE = 0;

    private static final int ENTRY_WEIGHT = 100;

    private static final class Entry {
        final Provenance note;
        long users;

        Entry(Provenance note) {
            this.note = note;
        }
    }

    private final Map<Integer, Entry> byNumber = new LinkedHashMap<>();
    private final Map<Provenance, Integer> numbers = new HashMap<>();
    private int lastNumber;
    private long weight;

    public Provenance of(Item item) {
        Entry entry = item.note() == NONE ? null : byNumber.get(item.note());
        return entry == null ? Provenance.HERE : entry.note;
    }

    /** Logs the note if it is new. An item has to take the number before the step ends. */
    public int numberOf(Provenance note, Journal journal) {
        if (note.equals(Provenance.HERE)) {
            return NONE;
        }
        Integer number = numbers.get(note);
        if (number != null) {
            return number;
        }
        journal.apply(new Change.Noted(Math.incrementExact(lastNumber), note));
        return lastNumber;
    }

    public int size() {
        return byNumber.size();
    }

    /** Whether it is kept already, or all would still take no more memory than about that many characters do. */
    public boolean hasRoomFor(Provenance note, long mostChars) {
        return note.equals(Provenance.HERE) || numbers.containsKey(note) || weight + weightOf(note) <= mostChars;
    }

    private static int weightOf(Provenance note) {
        return ENTRY_WEIGHT
                + note.source().length()
                + note.destination().length()
                + note.reason().length();
    }

    public List<Integer> unused() {
        return byNumber.entrySet().stream()
                .filter(each -> each.getValue().users == 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    void add(int number, Provenance note) {
        Entry replaced = byNumber.put(number, new Entry(note));
        weight += weightOf(note) - (replaced == null ? 0 : weightOf(replaced.note));
        numbers.put(note, number);
        lastNumber = Math.max(lastNumber, number);
    }

    void forget(int number) {
        Provenance note = Objects.requireNonNull(byNumber.remove(number)).note;
        numbers.remove(note);
        weight -= weightOf(note);
    }

    /** A replay forgets a note before it has released the purged messages that had it. */
    void countUsers(Item item, int change) {
        Entry entry = item.note() == NONE ? null : byNumber.get(item.note());
        if (entry != null) {
            entry.users += change;
        }
    }

    void save(Encoder out) {
        out.putInt(lastNumber).putInt(byNumber.size());
        byNumber.forEach((number, entry) -> entry.note.encode(out.putInt(number).putLong(entry.users)));
    }

    void restore(Decoder in) {
        lastNumber = in.getInt();
        for (int left = in.getInt(); left > 0; left--) {
            int number = in.getInt();
            long users = in.getLong();
            add(number, Provenance.decode(in));
            Objects.requireNonNull(byNumber.get(number)).users = users;
        }
    }

    void describe(Consumer<Change> changes) {
        byNumber.forEach((number, entry) -> changes.accept(new Change.Noted(number, entry.note)));
    }
}
