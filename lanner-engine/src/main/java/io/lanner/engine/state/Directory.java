package io.lanner.engine.state;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.state.Increment.Stamped;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This machine's copy of the enterprise's directory, and where that stands.
 *
 * <p>A copy that turns out to differ from the controllers', as after one of them was restored, <i>starts over</i>: its version
 * goes back to 0, and what it holds is stale. That still answers look-ups, until it is replaced or the last page has come.
 */
public final class Directory {
    /** A machine that has missed more removals than this starts over. */
    private static final int TOMBSTONES = 50_000;

    private record Slot(long number, Stamped stamped, int bytes) {}

    private final Shelf shelf;
    private final Listings listings;
    private final Recent recent = new Recent();
    private final Map<String, Slot> byKey = new HashMap<>();
    private final TreeMap<Long, List<Slot>> byVersion = new TreeMap<>();
    private final Set<Slot> tombstones = new LinkedHashSet<>();
    private boolean loaded;
    private long version;
    private long highest;
    private long digest;
    private long lastNumber;

    /** Listings with numbers up to this are stale. */
    private long staleThrough;

    Directory(Store store, State state) {
        this.shelf = new Shelf(store);
        this.listings = new Listings(state);
    }

    public Listings listings() {
        return listings;
    }

    public long version() {
        return version;
    }

    /** The latest that it has heard a controller sign. */
    public long highest() {
        return highest;
    }

    /** Whether it is exactly what the directory was at its version. */
    public boolean isWhole() {
        return version == highest;
    }

    public @Nullable Listing find(String key) {
        Slot slot = byKey.get(key);
        return slot == null || slot.stamped().listing() instanceof Listing.Gone
                ? null
                : slot.stamped().listing();
    }

    /** That which last changed a key; or 0. */
    public long versionOf(String key) {
        Slot slot = byKey.get(key);
        return slot == null ? 0 : slot.stamped().version();
    }

    /** What was signed before the highest version is never taken, so nobody can turn a copy back. */
    public boolean isAdvancedBy(Increment increment) {
        return increment.from() <= version && version < increment.to() && increment.asOf() >= highest;
    }

    /** The amendment that would put these in, unsigned. Their keys have to differ. */
    public Increment amendment(long to, List<Listing> changed) {
        List<Stamped> stamped =
                changed.stream().map(listing -> new Stamped(to, listing)).toList();
        return new Increment(version, to, to, digestWith(stamped), stamped, Bytes.EMPTY);
    }

    /** Whether it leaves a whole copy, and so has the same history behind it as this one. */
    public boolean isContinuedBy(Increment increment) {
        List<Stamped> news = increment.listings().stream()
                .filter(each -> each.version() > version)
                .toList();
        return increment.isLast() && digestWith(news) == increment.digest();
    }

    private long digestWith(List<Stamped> changed) {
        long next = digest;
        for (Stamped each : changed) {
            next += each.weight() - weightOf(byKey.get(each.listing().key()));
        }
        return next;
    }

    /** The next of what a copy at that version lacks, unsigned. It ends with the amendment that takes it past that size. */
    public Increment page(long from, int bytes) {
        List<Stamped> page = new ArrayList<>();
        int left = bytes;
        for (Map.Entry<Long, List<Slot>> amendment :
                byVersion.tailMap(from, false).entrySet()) {
            if (left <= 0) {
                return new Increment(from, page.get(page.size() - 1).version(), version, digest, page, Bytes.EMPTY);
            }
            for (Slot slot : amendment.getValue()) {
                page.add(slot.stamped());
                left -= slot.bytes();
            }
        }
        return new Increment(from, version, version, digest, page, Bytes.EMPTY);
    }

    public Recent recent() {
        return recent;
    }

    /** Reads the pages, unless it has. That waits for the first use, since a check of a damaged store may never need them. */
    Directory loaded() {
        if (!loaded) {
            loaded = true;
            shelf.readAll((number, stamped, bytes) -> {
                index(new Slot(number, stamped, bytes));
                listings.index(stamped.listing());
            });
        }
        return this;
    }

    void apply(Increment increment, int bytes) {
        for (Stamped each : increment.listings()) {
            if (each.version() > version) {
                put(each);
            }
        }
        version = increment.to();
        highest = increment.asOf();
        recent.add(increment, bytes);
        if (increment.isLast()) {
            dropStale();
        }
        listings.settle();
        while (tombstones.size() > TOMBSTONES) {
            unindex(tombstones.iterator().next());
        }
        if (increment.isLast() && digest != increment.digest()) {
            version = 0;
            digest = 0;
            staleThrough = lastNumber;
        }
    }

    void put(Stamped stamped) {
        Slot old = byKey.get(stamped.listing().key());
        if (old != null) {
            unindex(old);
        }
        long number = ++lastNumber;
        index(new Slot(number, stamped, shelf.put(number, stamped)));
        listings.replace(old == null ? null : old.stamped().listing(), stamped.listing());
    }

    private void dropStale() {
        if (staleThrough != 0) {
            for (Slot slot : byVersion.values().stream()
                    .flatMap(List::stream)
                    .filter(this::isStale)
                    .toList()) {
                unindex(slot);
                listings.replace(
                        slot.stamped().listing(),
                        new Listing.Gone(slot.stamped().listing().key()));
            }
            staleThrough = 0;
        }
    }

    /** Takes what it holds for the whole directory. */
    void trust() {
        staleThrough = 0;
        version = highest;
        digest = byKey.values().stream().mapToLong(this::weightOf).sum();
    }

    private void index(Slot slot) {
        byKey.put(slot.stamped().listing().key(), slot);
        byVersion
                .computeIfAbsent(slot.stamped().version(), each -> new ArrayList<>(1))
                .add(slot);
        digest += weightOf(slot);
        if (slot.stamped().listing() instanceof Listing.Gone) {
            tombstones.add(slot);
        }
    }

    private void unindex(Slot slot) {
        byKey.remove(slot.stamped().listing().key());
        byVersion.computeIfPresent(
                slot.stamped().version(),
                (each, slots) ->
                        slots.removeIf(other -> other.number() == slot.number()) && slots.isEmpty() ? null : slots);
        digest -= weightOf(slot);
        tombstones.remove(slot);
        shelf.remove(slot.number());
    }

    private boolean isStale(Slot slot) {
        return slot.number() <= staleThrough;
    }

    private long weightOf(@Nullable Slot slot) {
        return slot == null || isStale(slot) ? 0 : slot.stamped().weight();
    }

    PagedMap pages() {
        return shelf.pages;
    }

    void stand(DirectoryChange.Standing standing) {
        version = standing.version();
        highest = standing.highest();
        lastNumber = Math.max(lastNumber, standing.lastNumber());
        staleThrough = standing.staleThrough();
        listings.index(standing.charter());
        standing.recent()
                .forEach(increment -> recent.add(increment, increment.encoded().length()));
    }

    DirectoryChange.Standing standing() {
        return new DirectoryChange.Standing(
                version, highest, lastNumber, staleThrough, listings.charter(), recent.worthKeeping());
    }

    /** For an empty state, in which they take new numbers. Stale ones are left out. */
    void describe(Consumer<Change> changes) {
        byVersion.values().stream()
                .flatMap(List::stream)
                .filter(slot -> !isStale(slot))
                .forEach(slot -> changes.accept(new DirectoryChange.Shelved(slot.stamped())));
        changes.accept(new DirectoryChange.Standing(version, highest, 0, 0, listings.charter(), recent.worthKeeping()));
    }
}
