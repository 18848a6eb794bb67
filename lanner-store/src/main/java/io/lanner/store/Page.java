package io.lanner.store;

import org.jspecify.annotations.Nullable;

/** A run of a {@link PagedMap}'s entries. All but {@link #longs} stays in memory, and is kept in the checkpoint. */
final class Page {
    static final int NO_SLOT = -1;

    /** Longs in an entry, the key included. */
    final int width;

    /** No key here is lower, unless this is a map's first page. */
    final long lowKey;

    int count;

    /** Where its last written copy is in the page file. */
    int slot = NO_SLOT;

    int checksum;

    /** Null while it is only on disk. */
    long @Nullable [] longs;

    /** The index in {@link #longs} of the first entry, so that taking from the front moves nothing. */
    int start;

    boolean dirty;

    Page(int width, long lowKey) {
        this.width = width;
        this.lowKey = lowKey;
    }

    long residentBytes() {
        return longs == null ? 0 : (long) longs.length * Long.BYTES;
    }
}
