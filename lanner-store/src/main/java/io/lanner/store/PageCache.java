package io.lanner.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a bounded number of pages in memory, and the rest in slots of one file. Engine thread only.
 *
 * <p>A changed page stays in memory until a checkpoint writes it, always to a free slot. Its old slot is freed only
 * when that checkpoint is complete, so the last complete one is never touched.
 */
final class PageCache {
    /** The changed pages at one moment, and the slots that are free once they are durable. */
    record Snapshot(List<Page> pages, List<Image> images, BitSet vacated) {}

    record Image(long offset, ByteBuffer bytes) {}

    /** An empty page may lie past the file's end, but each slot below it costs memory, so not by more than this. */
    private static final int UNCHECKED_SLOTS = 1 << 20;

    private final Disk disk;
    private final DiskFile file;
    private final Geometry geometry;
    private final Workers workers;
    private final Set<Page> clean = new LinkedHashSet<>();
    private final Set<Page> dirty = new LinkedHashSet<>();
    private final BitSet usedSlots = new BitSet();
    private final TreeMap<Integer, Page> bySlot = new TreeMap<>();
    private BitSet vacated = new BitSet();

    /** The slots of a checkpoint that is being copied, and those of them that would be free but for that. */
    private final BitSet pinned = new BitSet();

    private final BitSet withheld = new BitSet();
    private @Nullable Consumer<DamageException> tolerated;
    private long cleanBytes;
    private long dirtyBytes;

    PageCache(Disk disk, DiskFile file, Geometry geometry, Workers workers) {
        this.disk = disk;
        this.file = file;
        this.geometry = geometry;
        this.workers = workers;
    }

    DiskFile file() {
        return file;
    }

    int longsPerPage() {
        return geometry.pageBytes() / Long.BYTES;
    }

    long dirtyBytes() {
        return dirtyBytes;
    }

    /** Where the file can be cut. */
    long usedBytes() {
        return (long) usedSlots.length() * geometry.pageBytes();
    }

    boolean hasVacatedSlots() {
        return !vacated.isEmpty();
    }

    /** Marks for rewriting, lower down, some of the pages that keep the file over twice as long as it needs to be. */
    void gatherStrays() {
        int firstStray = 2 * usedSlots.cardinality() + geometry.segmentBytes() / geometry.pageBytes();
        for (Page page : List.copyOf(bySlot.tailMap(firstStray).values())) {
            if (dirtyBytes < geometry.cacheBytes() / 8) {
                modify(page);
                vacate(page);
            }
        }
    }

    /** From now on a restored page is read at once, and one that is damaged is reported here and left out. */
    void tolerate(Consumer<DamageException> damage) {
        tolerated = damage;
    }

    /** Takes in a page that a checkpoint lists. False if it is left out. */
    boolean restore(Page page) {
        try {
            if (page.slot > UNCHECKED_SLOTS && page.slot - UNCHECKED_SLOTS > file.size() / geometry.pageBytes()) {
                throw damage(page);
            }
            if (tolerated != null) {
                load(page);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (DamageException e) {
            if (tolerated == null) {
                throw e;
            }
            tolerated.accept(e);
            return false;
        }
        adopt(page);
        return true;
    }

    private DamageException damage(Page page) {
        return new DamageException(
                disk, FileNames.PAGES, "the index of " + page.count + " entries at byte " + offsetOf(page));
    }

    private void adopt(Page page) {
        usedSlots.set(page.slot);
        bySlot.put(page.slot, page);
    }

    Page create(int width, long lowKey, int longs) {
        Page page = new Page(width, lowKey);
        page.longs = new long[longs];
        modify(page);
        return page;
    }

    long[] load(Page page) {
        ByteBuffer bytes = ByteBuffer.allocate(page.count * page.width * Long.BYTES);
        try {
            file.read(bytes, offsetOf(page));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (Checksums.of(bytes, 0, bytes.limit()) != page.checksum || bytes.hasRemaining()) {
            throw damage(page);
        }
        long[] longs = new long[page.count * page.width];
        bytes.flip().asLongBuffer().get(longs);
        page.longs = longs;
        page.start = 0;
        addClean(page);
        return longs;
    }

    /** Has a worker pull a page into the system's cache, so that the engine's own read of it will not wait. */
    void readAhead(Page page) {
        if (page.longs == null) {
            long offset = offsetOf(page);
            workers.reads().execute(() -> {
                try {
                    file.read(ByteBuffer.allocate(geometry.pageBytes()), offset);
                } catch (IOException onlyAHint) {
                    // The real read reports it.
                }
            });
        }
    }

    /** Call before changing a page. */
    long[] modify(Page page) {
        long[] longs = page.longs == null ? load(page) : page.longs;
        if (!page.dirty) {
            removeClean(page);
            page.dirty = true;
            dirty.add(page);
            dirtyBytes += page.residentBytes();
        }
        return longs;
    }

    /** Moves a dirty page's entries to the front of an array of at least this many longs. */
    long[] makeRoom(Page page, int longs) {
        long[] old = Objects.requireNonNull(page.longs);
        int length = Math.min(2 * longs, longsPerPage());
        long[] roomy = length > old.length ? Arrays.copyOf(old, length) : old;
        System.arraycopy(old, page.start, roomy, 0, page.count * page.width);
        dirtyBytes += (long) (roomy.length - old.length) * Long.BYTES;
        page.start = 0;
        page.longs = roomy;
        return roomy;
    }

    void drop(Page page) {
        removeClean(page);
        if (page.dirty) {
            dirty.remove(page);
            dirtyBytes -= page.residentBytes();
        }
        vacate(page);
        page.longs = null;
    }

    Snapshot snapshot() {
        List<Page> pages = new ArrayList<>(dirty);
        List<Image> images = new ArrayList<>();
        int slot = 0;
        for (Page page : pages) {
            ByteBuffer bytes = ByteBuffer.allocate(page.count * page.width * Long.BYTES);
            bytes.asLongBuffer().put(Objects.requireNonNull(page.longs), page.start, page.count * page.width);
            vacate(page);
            slot = usedSlots.nextClearBit(slot);
            page.slot = slot;
            adopt(page);
            page.checksum = Checksums.of(bytes, 0, bytes.limit());
            page.dirty = false;
            images.add(new Image(offsetOf(page), bytes));
        }
        dirty.clear();
        dirtyBytes = 0;
        Snapshot snapshot = new Snapshot(pages, images, vacated);
        vacated = new BitSet();
        return snapshot;
    }

    /** Call it right after the snapshot. */
    void pin(Snapshot snapshot) {
        pinned.or(usedSlots);
        pinned.andNot(snapshot.vacated());
    }

    void unpin() {
        vacated.or(withheld);
        withheld.clear();
        pinned.clear();
    }

    void onDurable(Snapshot snapshot) {
        withheld.or(snapshot.vacated());
        withheld.and(pinned);
        usedSlots.andNot(snapshot.vacated());
        usedSlots.or(withheld);
        for (Page page : snapshot.pages()) {
            if (!page.dirty && page.longs != null) {
                addClean(page);
            }
        }
    }

    private void vacate(Page page) {
        if (page.slot != Page.NO_SLOT) {
            vacated.set(page.slot);
            bySlot.remove(page.slot);
            page.slot = Page.NO_SLOT;
        }
    }

    private void addClean(Page page) {
        for (Iterator<Page> oldest = clean.iterator(); cleanBytes > geometry.cacheBytes(); ) {
            Page evicted = oldest.next();
            oldest.remove();
            cleanBytes -= evicted.residentBytes();
            evicted.longs = null;
        }
        clean.add(page);
        cleanBytes += page.residentBytes();
    }

    private void removeClean(Page page) {
        if (clean.remove(page)) {
            cleanBytes -= page.residentBytes();
        }
    }

    private long offsetOf(Page page) {
        return (long) page.slot * geometry.pageBytes();
    }
}
