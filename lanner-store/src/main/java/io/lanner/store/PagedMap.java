package io.lanner.store;

import static io.lanner.store.Checks.check;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A sorted map from a long to a fixed number of longs, in pages that spill to disk. Engine thread only.
 *
 * <p>It makes no object for an entry. Instead it has one cursor: {@link #seek}, {@link #find}, {@link #next} and
 * {@link #insert} place it, and the other calls work on the entry there. Adding at the end and removing from the front
 * take constant time. The list of pages stays in memory, at about a fifth of a byte for each entry.
 */
public final class PagedMap {
    private static final int FIRST_ENTRIES = 4;

    private final PageCache cache;
    private final int width;
    private final int capacity;
    private final List<Page> pages = new ArrayList<>();
    private long size;
    private int pageIndex;
    private int entryIndex;

    PagedMap(PageCache cache, int values) {
        this.cache = cache;
        this.width = values + 1;
        this.capacity = cache.longsPerPage() / width;
    }

    public long size() {
        return size;
    }

    /** Goes to the first entry whose key is at least this; false if there is none. */
    public boolean seek(long key) {
        if (size == 0) {
            return false;
        }
        locate(key);
        return settle();
    }

    public boolean seekFirst() {
        pageIndex = 0;
        entryIndex = 0;
        return size > 0;
    }

    /** Goes to the last entry whose key is at most this; false if there is none. */
    public boolean seekBack(long key) {
        if (size == 0) {
            return false;
        }
        if (locate(key) || --entryIndex >= 0) {
            return true;
        }
        if (pageIndex == 0) {
            return false;
        }
        entryIndex = pages.get(--pageIndex).count - 1;
        return true;
    }

    public boolean find(long key) {
        return size > 0 && locate(key);
    }

    public boolean next() {
        entryIndex++;
        return settle();
    }

    public long key() {
        return value(-1);
    }

    public long value(int index) {
        return view()[valuesOffset() + index];
    }

    public PagedMap setValue(int index, long value) {
        edit()[valuesOffset() + index] = value;
        return this;
    }

    /** The array that holds the entry's values, for reading many at once. It is valid until the cursor moves. */
    public long[] view() {
        return longsOf(pages.get(pageIndex));
    }

    /** The same, for changing them. */
    public long[] edit() {
        return cache.modify(pages.get(pageIndex));
    }

    /** Where the values start, in the array that {@link #view} or {@link #edit} has just given. */
    public int valuesOffset() {
        return pages.get(pageIndex).start + entryIndex * width + 1;
    }

    /** Adds an entry for a new key. The caller sets all its values. */
    public PagedMap insert(long key) {
        if (pages.isEmpty()) {
            pages.add(cache.create(width, key, Math.min(FIRST_ENTRIES, capacity) * width));
        }
        check(!locate(key), "a key is inserted only once");
        if (pages.get(pageIndex).count == capacity) {
            split(key);
        }
        Page page = pages.get(pageIndex);
        long[] longs = cache.modify(page);
        if (page.start + (page.count + 1) * width > longs.length) {
            longs = cache.makeRoom(page, (page.count + 1) * width);
        }
        int at = page.start + entryIndex * width;
        System.arraycopy(longs, at, longs, at + width, (page.count - entryIndex) * width);
        longs[at] = key;
        page.count++;
        size++;
        return this;
    }

    /** Removes the entry at the cursor, which then has to be placed again. */
    public void remove() {
        Page page = pages.get(pageIndex);
        long[] longs = cache.modify(page);
        int at = page.start + entryIndex * width;
        page.count--;
        size--;
        if (entryIndex <= page.count / 2) {
            System.arraycopy(longs, page.start, longs, page.start + width, entryIndex * width);
            page.start += width;
        } else {
            System.arraycopy(longs, at + width, longs, at, (page.count - entryIndex) * width);
        }
        if (page.count == 0 && pages.size() > 1) {
            cache.drop(pages.remove(pageIndex));
        } else if (page.count <= capacity / 4 && !mergeWithNext(pageIndex - 1)) {
            mergeWithNext(pageIndex);
        }
    }

    /** Removes everything, without reading any page. */
    public void clear() {
        shrink(Integer.MAX_VALUE);
    }

    /** Removes the entries of up to that many pages, without reading any, and says whether it is now empty. */
    public boolean shrink(int mostPages) {
        for (int left = mostPages; left > 0 && !pages.isEmpty(); left--) {
            Page page = pages.remove(pages.size() - 1);
            size -= page.count;
            cache.drop(page);
        }
        return pages.isEmpty();
    }

    /** Writes where its pages are. Only for a checkpoint, which has just given each a slot. */
    public void save(Encoder out) {
        out.putInt(pages.size());
        for (Page page : pages) {
            out.putLong(page.lowKey).putInt(page.count).putInt(page.slot).putInt(page.checksum);
        }
    }

    /** Reads into an empty map what {@link #save} wrote. */
    public void restore(Decoder in) {
        int pageCount = in.getInt();
        int fewest = pageCount == 1 ? 0 : 1; // Only a map's sole page is kept when it is empty.
        for (int left = pageCount; left > 0; left--) {
            Page page = new Page(width, in.getLong());
            page.count = in.getInt();
            page.slot = in.getInt();
            page.checksum = in.getInt();
            if (page.count < fewest || page.count > capacity || page.slot < 0) {
                throw Decoder.garbled("an index page claims " + page.count + " entries in slot " + page.slot);
            }
            if (cache.restore(page)) {
                pages.add(page);
                size += page.count;
            }
        }
    }

    private long[] longsOf(Page current) {
        if (current.longs != null) {
            return current.longs;
        }
        // Only for a reader that goes from page to page. A search would never use the next.
        if (pageIndex + 1 < pages.size() && (pageIndex == 0 || pages.get(pageIndex - 1).longs != null)) {
            cache.readAhead(pages.get(pageIndex + 1));
        }
        return cache.load(current);
    }

    /** Moves a cursor that is past the end of its page to the start of the next. */
    private boolean settle() {
        if (entryIndex < pages.get(pageIndex).count) {
            return true;
        }
        entryIndex = 0;
        return ++pageIndex < pages.size();
    }

    /** Goes to where the key is or would be, and says whether it is there. */
    private boolean locate(long key) {
        if (pageIndex >= pages.size() || !covers(pageIndex, key)) {
            pageIndex = pageFor(key);
        }
        Page page = pages.get(pageIndex);
        long[] longs = longsOf(page);
        int low = 0;
        int high = page.count - 1;
        if (high < 0 || key > longs[page.start + high * width]) {
            entryIndex = page.count;
            return false;
        }
        // Keys are distinct, so this is the furthest that it can be; and where they are consecutive, it is there.
        long distance = key - longs[page.start];
        int probe = distance >= 0 && distance < high ? (int) distance : high;
        for (; low <= high; probe = (low + high) >>> 1) {
            long found = longs[page.start + probe * width];
            if (found == key) {
                entryIndex = probe;
                return true;
            } else if (found < key) {
                low = probe + 1;
            } else {
                high = probe - 1;
            }
        }
        entryIndex = low;
        return false;
    }

    private boolean covers(int index, long key) {
        return (index == 0 || key >= pages.get(index).lowKey)
                && (index == pages.size() - 1 || key < pages.get(index + 1).lowKey);
    }

    private int pageFor(long key) {
        int low = 0;
        int high = pages.size() - 1;
        if (high == 0 || key >= pages.get(high).lowKey) {
            return high;
        }
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pages.get(middle).lowKey <= key) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** Leaves the cursor where the key goes, in a page with room. A page that grows at its end stays full. */
    private void split(long key) {
        if (entryIndex == capacity) {
            pages.add(++pageIndex, cache.create(width, key, capacity * width));
            entryIndex = 0;
            return;
        }
        Page left = pages.get(pageIndex);
        long[] longs = cache.modify(left);
        int kept = capacity / 2;
        int from = left.start + kept * width;
        Page right = cache.create(width, longs[from], capacity * width);
        right.count = capacity - kept;
        left.count = kept;
        System.arraycopy(longs, from, Objects.requireNonNull(right.longs), 0, right.count * width);
        pages.add(pageIndex + 1, right);
        if (entryIndex > kept) {
            pageIndex++;
            entryIndex -= kept;
        }
    }

    /** Keeps scattered survivors from holding a page each. */
    private boolean mergeWithNext(int index) {
        if (index < 0
                || index + 1 >= pages.size()
                || pages.get(index).count + pages.get(index + 1).count > capacity / 2) {
            return false;
        }
        Page left = pages.get(index);
        Page right = pages.get(index + 1);
        long[] moving = cache.modify(right);
        cache.modify(left);
        long[] longs = cache.makeRoom(left, (left.count + right.count) * width);
        System.arraycopy(moving, right.start, longs, left.count * width, right.count * width);
        left.count += right.count;
        cache.drop(pages.remove(index + 1));
        return true;
    }
}
